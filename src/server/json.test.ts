import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '#/core/api/wire.ts';
import { parseJson } from './json.ts';

const jsonPunctuation = fc.string({ unit: fc.constantFrom(...'"\\[]{},:a') });

/** Returns arrays nested `depth` levels deep, each with `text` as its first element. */
const buildNestedArray = (text: string, depth: number): unknown[] =>
  depth === 1 ? [text] : [text, buildNestedArray(text, depth - 1)];

test('ignores the contents of strings when it measures nesting depth', async () => {
  await fc.assert(
    fc.property(jsonPunctuation, (text) => {
      const maxDepthValue = buildNestedArray(text, LIMITS.valueDepth);
      expect(parseJson(JSON.stringify(maxDepthValue), 0)).toEqual(maxDepthValue);
      expect(() => parseJson(JSON.stringify([text, maxDepthValue]), 0)).toThrow('64 levels');
    }),
  );
});

test.each(['"open', '"open\\"', '["\\\\", "'])('rejects the unterminated string in %s', (text) => {
  expect(() => parseJson(text, 0)).toThrow('This is not valid JSON.');
});
