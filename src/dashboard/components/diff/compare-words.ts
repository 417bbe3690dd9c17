import { diffArrays } from 'diff';

export type Side = 'before' | 'after';

export interface Segment {
  text: string;
  isChanged: boolean;
}

export interface MarkedRow {
  side: Side;
  /** The row's index in the input array of its side. */
  index: number;
  /** No segment is marked as changed if the other side has no similar row. */
  segments: Segment[];
}

const UNSPACED = '[\\p{Ideographic}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}]';
const WORD = new RegExp(
  [
    '\\p{Extended_Pictographic}(?:[\\p{DI}\\p{Emoji_Modifier}]|(?<=\\u200d)\\p{Extended_Pictographic})*',
    '\\p{Regional_Indicator}{2}',
    `${UNSPACED}\\p{M}*`,
    '\\d+(?:[.,]\\d+)+',
    `(?:(?!${UNSPACED})[\\p{L}\\p{N}_][\\p{M}\\u200c\\u200d]*)+`,
    '\\p{DI}+',
    ' +',
    '.',
  ].join('|'),
  'gsu',
);

const MAX_EDIT_LENGTH = 300;
/** Below this fraction of common text, word-level marks are too fragmented to read. */
const MIN_SIMILARITY = 0.3;

/** Returns the rows of one change in display order, with each old row beside its new version. */
export function compareWords(before: string[], after: string[]): MarkedRow[] {
  const markedRows = markRows(before, after);
  if (markedRows) return markedRows;
  // The block exceeds `MAX_EDIT_LENGTH`, as when a table column changes, so rows are diffed in
  // pairs.
  return Array.from({ length: Math.max(before.length, after.length) }).flatMap((_, index) => {
    const [oldRows, newRows] = [before.slice(index, index + 1), after.slice(index, index + 1)];
    const rows = markRows(oldRows, newRows) ?? [
      ...toUnmarkedRows('before', oldRows),
      ...toUnmarkedRows('after', newRows),
    ];
    return rows.map((row) => ({ ...row, index }));
  });
}

function toUnmarkedRows(side: Side, texts: string[]): MarkedRow[] {
  return texts.map((text, index) => ({ side, index, segments: [{ text, isChanged: false }] }));
}

function markRows(before: string[], after: string[]): MarkedRow[] | undefined {
  if (before.length === 0 || after.length === 0) {
    return [...toUnmarkedRows('before', before), ...toUnmarkedRows('after', after)];
  }
  const splitWords = (rows: string[]): string[] => rows.join('').match(WORD) ?? [];
  const parts = diffArrays(splitWords(before), splitWords(after), {
    maxEditLength: MAX_EDIT_LENGTH,
  });
  if (!parts) return undefined;

  const writers = {
    before: createRowWriter('before', before),
    after: createRowWriter('after', after),
  };
  const rows: MarkedRow[] = [];
  let unmatchedRows: MarkedRow[] = [];
  const flushUnmatchedRows = (): void => {
    rows.push(
      ...unmatchedRows.sort((a, b) => Number(a.side === 'after') - Number(b.side === 'after')),
    );
    unmatchedRows = [];
  };
  const endGroup = (): void => {
    const group = [...writers.before.drain(), ...writers.after.drain()].map(normalizeMarks);
    const isMarked = ({ segments }: MarkedRow): boolean => segments.some((s) => s.isChanged);
    if (!group.some(isMarked)) return void unmatchedRows.push(...group);
    flushUnmatchedRows();
    rows.push(...group);
  };
  for (const { value, added, removed } of parts) {
    for (const word of value) {
      if (!added) writers.before.write(word, removed);
      if (!removed) writers.after.write(word, added);
      if (word === '\n' && !added && !removed) endGroup();
    }
  }
  endGroup();
  flushUnmatchedRows();
  return rows;
}

/** Distributes words back into their source rows. A word may span two rows of a long line. */
function createRowWriter(side: Side, texts: string[]) {
  let rows: MarkedRow[] = [];
  let segments: Segment[] = [];
  let [index, remainingLength] = [-1, 0];
  return {
    write(word: string, isChanged: boolean): void {
      for (let rest = word; rest;) {
        if (remainingLength === 0) {
          remainingLength = (texts[++index] as string).length;
          rows.push({ side, index, segments: (segments = []) });
        }
        const text = rest.slice(0, remainingLength);
        appendSegment(segments, { text, isChanged });
        rest = rest.slice(text.length);
        remainingLength -= text.length;
      }
    },
    drain(): MarkedRow[] {
      const drainedRows = rows;
      rows = [];
      return drainedRows;
    },
  };
}

function appendSegment(segments: Segment[], { text, isChanged }: Segment): void {
  const last = segments.at(-1);
  if (last?.isChanged === isChanged) last.text += text;
  else segments.push({ text, isChanged });
}

/** Merges changes separated by one space, and unmarks a row below `MIN_SIMILARITY`. */
function normalizeMarks(row: MarkedRow): MarkedRow {
  const segments: Segment[] = [];
  let [commonLength, totalLength] = [0, 0];
  for (const [index, { text, isChanged }] of row.segments.entries()) {
    const isInnerSpace = text === ' ' && index > 0 && index < row.segments.length - 1;
    appendSegment(segments, { text, isChanged: isChanged || isInnerSpace });
    const visibleLength = text.replace(/\s/g, '').length;
    totalLength += visibleLength;
    if (!isChanged) commonLength += visibleLength;
  }
  if (commonLength >= totalLength * MIN_SIMILARITY) return { ...row, segments };
  return {
    ...row,
    segments: [{ text: segments.map(({ text }) => text).join(''), isChanged: false }],
  };
}
