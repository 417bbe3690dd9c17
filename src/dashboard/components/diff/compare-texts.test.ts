import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compareTexts, type Comparison } from './compare-texts.ts';
import { compareWords, type Side } from './compare-words.ts';

function compare(before: string, after: string): Comparison {
  const steps = compareTexts(before, after);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const getRows = (comparison: Comparison, block: Comparison['blocks'][number], side: Side) =>
  comparison[side].texts.slice(block[side].start, block[side].end);

/** Returns each changed row, with its marked words in brackets. */
function computeChanges(before: string, after: string): string[] {
  const comparison = compare(before, after);
  return comparison.blocks
    .filter(({ isChange }) => isChange)
    .flatMap((block) =>
      compareWords(getRows(comparison, block, 'before'), getRows(comparison, block, 'after')),
    )
    .map(({ side, segments }) => {
      const text = segments.map(({ text, isChanged }) => (isChanged ? `[${text}]` : text)).join('');
      return `${side === 'before' ? '-' : '+'}${text.replace('\n', '')}`;
    });
}

function expectRoundTrip(before: string, after: string) {
  const comparison = compare(before, after);
  const reconstructed = { before: '', after: '' };
  for (const block of comparison.blocks) {
    const [oldRows, newRows] = [
      getRows(comparison, block, 'before'),
      getRows(comparison, block, 'after'),
    ];
    if (block.isChange) {
      for (const { side, segments } of compareWords(oldRows, newRows)) {
        reconstructed[side] += segments.map(({ text }) => text).join('');
      }
    } else {
      // An unchanged row is rendered once for both sides.
      reconstructed.before += newRows.join('');
      reconstructed.after += newRows.join('');
    }
  }
  expect(reconstructed).toEqual({ before: before && `${before}\n`, after: after && `${after}\n` });
}

test('both texts can be reconstructed from the diff', async () => {
  const piece = fc.constantFrom(
    'a',
    'b c',
    ' ',
    '\n',
    '\r\n',
    '😀',
    '語',
    '\u200b',
    'x'.repeat(900),
  );
  const text = fc.array(piece, { maxLength: 40, size: 'max' }).map((pieces) => pieces.join(''));
  await fc.assert(fc.property(text, text, expectRoundTrip), { numRuns: 300 });
});

test.each([3, 5000])('reconstructs long texts with %i distinct lines', async (distinctCount) => {
  const text = fc
    .array(fc.nat(distinctCount - 1), { minLength: 1500, maxLength: 2500 })
    .map((lines) => lines.join('\n'));
  await fc.assert(fc.property(text, text, expectRoundTrip), { numRuns: 3 });
});

test.each([
  [
    'a number',
    'at least 99.5% of them',
    'at least 99.8% of them',
    ['-at least [99.5]% of them', '+at least [99.8]% of them'],
  ],
  [
    'a phrase',
    'We ship on both platforms.',
    'We ship on iOS only.',
    ['-We ship on [both platforms].', '+We ship on [iOS only].'],
  ],
  ['Japanese', '回数券を売る', '回数券を買う', ['-回数券を[売る]', '+回数券を[買う]']],
  ['an emoji', 'done 👩‍💻', 'done 👨‍💻', ['-done [👩‍💻]', '+done [👨‍💻]']],
  ['an invisible character', 'pay now', 'pay\u200b now', ['-pay now', '+pay[\u200b] now']],
  [
    'neighbouring lines',
    'tries: 4\ndays: 14',
    'tries: 3\ndays: 21',
    ['-tries: [4]', '+tries: [3]', '-days: [14]', '+days: [21]'],
  ],
  [
    'unrelated lines',
    'one two\nthree four',
    'five six\nseven eight',
    ['-one two', '-three four', '+five six', '+seven eight'],
  ],
])('marks %s', (_, before, after, expected) => {
  expect(computeChanges(before, after)).toEqual(expected);
});

const SENTENCES = Array.from({ length: 30_000 }, (_, index) => `Sentence ${index} says the usual.`);
const findMarks = (rows: string[]) => rows.join().match(/\[.*?\]/g);

test.each([
  ['many lines', '\n'],
  ['one line', ' '],
])('finds two words in a mebibyte of %s', (_, separator) => {
  const edited = SENTENCES.with(70, 'Sentence 70 says the opposite.').with(
    29_000,
    'Sentence 29000 hardly says the usual.',
  );
  const changes = computeChanges(SENTENCES.join(separator), edited.join(separator));
  expect(findMarks(changes)).toEqual(['[usual]', '[opposite]', '[hardly ]']);
  expect(changes.length).toBeLessThan(20);
});

test('finds a few removals among lines that all repeat', () => {
  const lines = Array.from({ length: 50_000 }, (_, index) => String((index * index) % 7));
  const remainingLines = lines.filter((_, index) => index % 10_000 !== 5);
  expect(compare(lines.join('\n'), remainingLines.join('\n'))).toMatchObject({
    removedLineCount: 5,
    addedLineCount: 0,
  });
});

test('pairs the rows of a table in which a column changed throughout', () => {
  const buildTable = (unit: string) =>
    SENTENCES.slice(0, 100)
      .map((text) => `${text},${unit}`)
      .join('\n');
  expect(computeChanges(buildTable('ms'), buildTable('s')).slice(-2)).toEqual([
    '-Sentence 99 says the usual.,[ms]',
    '+Sentence 99 says the usual.,[s]',
  ]);
});
