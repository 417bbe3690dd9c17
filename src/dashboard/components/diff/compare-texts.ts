import { alignSequences, getRangeSize, type AlignedRange, type Range } from './align.ts';
import { splitIntoRows, type DiffRows } from './rows.ts';

/** Unchanged rows, or a change that is small enough to be compared word by word. */
export interface Block extends AlignedRange {
  isChange: boolean;
}

export interface Comparison {
  before: DiffRows;
  after: DiffRows;
  /** The blocks cover every row of both sides, in order. */
  blocks: Block[];
  removedLineCount: number;
  addedLineCount: number;
}

const MAX_ROWS_PER_CHANGE = 16;

export function* compareTexts(oldText: string, newText: string): Generator<void, Comparison> {
  const before = yield* splitIntoRows(oldText);
  const after = yield* splitIntoRows(newText);
  const changes = yield* alignSequences(before.texts, after.texts);

  const blocks: Block[] = [];
  let [a, b] = [0, 0];
  const addUnchangedBlock = (aEnd: number, bEnd: number): void => {
    if (aEnd > a) {
      blocks.push({
        isChange: false,
        before: { start: a, end: aEnd },
        after: { start: b, end: bEnd },
      });
    }
  };
  for (const change of changes) {
    addUnchangedBlock(change.before.start, change.after.start);
    const rowCount = Math.max(getRangeSize(change.before), getRangeSize(change.after));
    for (let offset = 0; offset < rowCount; offset += MAX_ROWS_PER_CHANGE) {
      blocks.push({
        isChange: true,
        before: sliceRange(change.before, offset),
        after: sliceRange(change.after, offset),
      });
    }
    [a, b] = [change.before.end, change.after.end];
  }
  addUnchangedBlock(before.texts.length, after.texts.length);
  yield;

  const removedLineCount = countLines(
    before,
    changes.map((change) => change.before),
  );
  const addedLineCount = countLines(
    after,
    changes.map((change) => change.after),
  );
  return { before, after, blocks, removedLineCount, addedLineCount };
}

function sliceRange({ start, end }: Range, offset: number): Range {
  return {
    start: Math.min(start + offset, end),
    end: Math.min(start + offset + MAX_ROWS_PER_CHANGE, end),
  };
}

function countLines({ lines }: DiffRows, ranges: Range[]): number {
  let [count, lastCounted] = [0, 0];
  for (const { start, end } of ranges) {
    if (start === end) continue;
    const [first, last] = [lines[start] as number, lines[end - 1] as number];
    count += last - Math.max(first - 1, lastCounted);
    lastCounted = last;
  }
  return count;
}
