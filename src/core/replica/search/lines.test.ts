import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { compileSearchPatterns } from '#/core/utils/search.ts';
import { createLineFinder, createLineMatcher, getLine, joinLines } from './lines.ts';

const texts = fc.array(fc.string({ unit: fc.constantFrom(...'abz \n'), maxLength: 5 }));
const compilePattern = (word: string) => compileSearchPatterns(word)[0]!;

test('returns each line, even one that contains a line break', async () => {
  await fc.assert(
    fc.property(texts, (input) => {
      const lines = joinLines(input);
      expect(input.map((_, line) => getLine(lines, line))).toEqual(input);
    }),
  );
});

test('finds the next line with a word, and none that is split over two', () => {
  const lines = joinLines(['plan', 'pl', 'an', '', 'a PLAN']);
  const next = createLineFinder(compilePattern('plan'));
  expect([0, 1, 4, 5].map((from) => next(lines, from))).toEqual([0, 4, 4, Infinity]);
});

test('tests a line the same whatever was asked before', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'abz'), minLength: 1, maxLength: 2 });
  const runs = fc.array(fc.tuple(fc.nat(1), fc.nat(10), fc.nat(4)), { maxLength: 20 });
  await fc.assert(
    fc.property(fc.tuple(texts, texts), word, runs, (input, query, accesses) => {
      const [blocks, matchesLine] = [
        input.map(joinLines),
        createLineMatcher(compilePattern(query)),
      ];
      for (const [block, from, length] of accesses) {
        const run = input[block]!.slice(from, from + length);
        expect(run.map((_, offset) => matchesLine(blocks[block]!, from + offset))).toEqual(
          run.map((text) => text.includes(query)),
        );
      }
    }),
    { numRuns: 1000 },
  );
});

const inOrder = Array.from({ length: 100 }, (_, line) => line);

test.each([
  ['in order', inOrder, 2],
  ['twice each', inOrder.flatMap((line) => [line, line]), 3],
  ['backwards', inOrder.toReversed(), 100],
  ['here and there', [3, 40, 77], 3],
])('reads no line needlessly when asked %s', (_, accesses, scans) => {
  const lines = joinLines(inOrder.map(() => 'nothing'));
  const matchesLine = createLineMatcher(compilePattern('plan'));
  const scan = vi.spyOn(RegExp.prototype, 'test');
  onTestFinished(() => scan.mockRestore());
  for (const line of accesses) matchesLine(lines, line);
  const scanned = scan.mock.calls.map(([text]) => text.length);
  expect(scanned).toHaveLength(scans);
  expect(scanned.reduce((sum, length) => sum + length)).toBeLessThan(2 * lines.text.length);
});
