import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { normalizeLineEndings, restoreLineEndings } from './line-endings.ts';

test.each([
  ['a\r\nb\r\n', 'a\nB\nc\n', 'a\r\nB\r\nc\r\n'],
  ['a\nb', 'a\r\nB', 'a\nB'],
  ['one line', 'a\r\nb', 'a\r\nb'],
  ['a\r\nb\nc\r\nd\re', 'new\na\nB\nc\nd\ne', 'new\r\na\r\nB\nc\r\nd\re'],
])('%j edited to %j is restored as %j', (original, text, expected) => {
  expect(restoreLineEndings(text, original)).toBe(expected);
});

test('mixed endings are kept around an insertion too large to diff', () => {
  const inserted = 'new\n'.repeat(500);
  expect(restoreLineEndings(`a\nb\n${inserted}c\nd\n`, 'a\r\nb\nc\nd\r\n')).toMatch(
    /^a\r\nb\n(?:new\r?\n){500}c\nd\r\n$/,
  );
});

test('restoring changes only line endings, and reproduces an unedited text', async () => {
  const text = fc.string({ unit: fc.constantFrom('a', 'b', '\n', '\r\n', '\r') });
  await fc.assert(
    fc.property(text, text, (original, edited) => {
      expect(restoreLineEndings(normalizeLineEndings(original), original)).toBe(original);
      expect(normalizeLineEndings(restoreLineEndings(edited, original))).toBe(
        normalizeLineEndings(edited),
      );
    }),
    { numRuns: 2000 },
  );
});
