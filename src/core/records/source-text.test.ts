import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readSourceFile, toSourceText, toSourceValue } from './source-text.ts';

test('any stored value round-trips through the editor', async () => {
  await fc.assert(
    fc.property(fc.jsonValue(), (value) => {
      expect(JSON.stringify(toSourceValue(toSourceText(value)))).toBe(JSON.stringify(value));
    }),
  );
});

test.each([
  ['{"a": 1,\n"a": 2}', 'Line 2 repeats a property name (a).'],
  ['{"id": 9007199254740993}', 'Line 1 contains a number too large'],
  ['[1e999]', 'Line 1 contains a number too large'],
  ['{"a": 1,}', 'not valid JSON at line 1'],
])('%j is refused, not stored as something else', (text, message) => {
  expect(() => toSourceValue({ format: 'json', text })).toThrow(message);
});

test('a name may recur in another object, and a string may contain anything', () => {
  const text = '{"a": {"b": 1}, "b": "{\\"a\\": 9007199254740993"}';
  expect(toSourceValue({ format: 'json', text })).toEqual(JSON.parse(text));
});

test.each([
  ['UTF-8', Buffer.from('é\r\nb')],
  ['UTF-8 with a byte order mark', Buffer.from('\ufeffé\r\nb')],
  ['UTF-16', Buffer.from('\ufeffé\r\nb', 'utf16le')],
])('a file in %s gives the same text', (_, bytes) => {
  expect(readSourceFile('notes.md', bytes)).toEqual({ format: 'text', text: 'é\r\nb' });
});

test('an empty file is refused by name', () => {
  expect(() => readSourceFile('notes.md', Buffer.from('\n'))).toThrow('notes.md is empty.');
});
