import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { computeEdits, getHunkRanges, mapRange, revertEdits } from './line-edits.ts';

const lines = fc.array(fc.constantFrom('a', 'b', 'c', 'd', ''), { maxLength: 30 });

test('reverting the computed edits restores the earlier lines', async () => {
  await fc.assert(
    fc.property(lines, lines, (before, after) => {
      expect(revertEdits(after, computeEdits(before, after))).toEqual(before);
    }),
  );
});

test('hunks have three lines of context, and merge where they touch', () => {
  const edits = [10, 17, 30].map((index) => ({ index, added: 1, removed: ['old'] }));
  expect(getHunkRanges(edits, 32)).toEqual([
    { start: 7, end: 21 },
    { start: 27, end: 32 },
  ]);
});

test.each([
  ['an insertion above it', 'XXabcdefghij', 'def'],
  ['an insertion just above and below it', 'abcXdefXghij', 'def'],
  ['an insertion inside it', 'abcdXefghij', 'dXef'],
  ['a replacement across its start', 'abXYZefghij', 'XYZef'],
  ['a replacement across its end', 'abcdeXYZhij', 'deXYZ'],
  ['its deletion', 'abcghij', 'abcghi'],
])('a range follows %s', (_, after, expected) => {
  const edits = computeEdits([...'abcdefghij'], [...after]);
  const { start, end } = mapRange({ start: 3, end: 6 }, edits, after.length);
  expect(after.slice(start, end)).toBe(expected);
});
