import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { isJsonEqual } from './json-equal.ts';

test('a value equals its copy', async () => {
  await fc.assert(
    fc.property(fc.json(), (text) => isJsonEqual(JSON.parse(text), JSON.parse(text))),
  );
});

test.each([
  ['{"a":1,"b":2}', '{"b":2,"a":1}', true],
  ['{"constructor":{}}', '{"constructor":{}}', true],
  ['{"$$typeof":1,"_owner":1}', '{"$$typeof":1,"_owner":2}', false],
  ['{"__proto__":{}}', '{"a":{}}', false],
  ['[1,2]', '[2,1]', false],
  ['[]', '{}', false],
  ['{"a":null}', '{}', false],
  ['[1]', '["1"]', false],
])('%s and %s: %s', (one, other, expected) => {
  expect(isJsonEqual(JSON.parse(one), JSON.parse(other))).toBe(expected);
});
