import { diffArrays } from 'diff';

/** From `start` up to, but not including, `end`. */
export interface Range {
  start: number;
  end: number;
}

/** A range of the old sequence and the range of the new sequence that replaces it. */
export interface AlignedRange {
  before: Range;
  after: Range;
}

type IndexPair = [before: number, after: number];

/** Myers' algorithm is quadratic in the edit length, so longer edits are approximated. */
const MYERS_LIMITS = { maxEditLength: 400, timeout: 30 };
const MAX_MYERS_SIZE = 2000;
const MAX_ANCHOR_ROUNDS = 3;
const ITEMS_PER_STEP = 10_000;

export const getRangeSize = ({ start, end }: Range): number => end - start;

/** Returns the ranges that differ, in order. Yields between steps to keep the page responsive. */
export function* alignSequences(
  before: string[],
  after: string[],
): Generator<void, AlignedRange[]> {
  const changes: AlignedRange[] = [];

  function addChange(change: AlignedRange): void {
    const last = changes.at(-1);
    if (last?.before.end === change.before.start && last.after.end === change.after.start) {
      last.before.end = change.before.end;
      last.after.end = change.after.end;
    } else if (getRangeSize(change.before) + getRangeSize(change.after) > 0) {
      changes.push(change);
    }
  }

  function* alignRange(from: IndexPair, to: IndexPair, round: number): Generator<void> {
    let [a, b] = from;
    let [aEnd, bEnd] = to;
    for (; a < aEnd && b < bEnd && before[a] === after[b]; a++) b++;
    for (; a < aEnd && b < bEnd && before[aEnd - 1] === after[bEnd - 1]; aEnd--) bEnd--;
    const size = aEnd - a + bEnd - b;
    if (a === aEnd || b === bEnd || size === 2)
      return addChange(toAlignedRange([a, b], [aEnd, bEnd]));

    yield;
    const [oldItems, newItems] = [before.slice(a, aEnd), after.slice(b, bEnd)];
    const isSmall = size < MAX_MYERS_SIZE;
    let edits = isSmall ? findShortestEdit(oldItems, newItems) : undefined;
    const anchors =
      edits || round >= MAX_ANCHOR_ROUNDS ? [] : yield* findAnchors(oldItems, newItems);
    if (anchors.length > 0) {
      let start: IndexPair = [a, b];
      for (const [x, y] of anchors) {
        const anchor: IndexPair = [a + x, b + y];
        if (anchor[0] > start[0] || anchor[1] > start[1])
          yield* alignRange(start, anchor, round + 1);
        start = [anchor[0] + 1, anchor[1] + 1];
      }
      return yield* alignRange(start, [aEnd, bEnd], round + 1);
    }
    if (!isSmall) edits = yield* diffInWindows(oldItems, newItems);
    if (!edits) return addChange(toAlignedRange([a, b], [aEnd, bEnd]));
    for (const [[x, y], [xEnd, yEnd]] of edits) {
      addChange(toAlignedRange([a + x, b + y], [a + xEnd, b + yEnd]));
    }
  }

  yield* alignRange([0, 0], [before.length, after.length], 0);
  return changes;
}

type Edit = [from: IndexPair, to: IndexPair];

function toAlignedRange([a, b]: IndexPair, [aEnd, bEnd]: IndexPair): AlignedRange {
  return { before: { start: a, end: aEnd }, after: { start: b, end: bEnd } };
}

function findShortestEdit(
  before: string[],
  after: string[],
  origin: IndexPair = [0, 0],
): Edit[] | undefined {
  let position = origin;
  return diffArrays(before, after, MYERS_LIMITS)?.flatMap(({ added, removed, count }): Edit[] => {
    const from = position;
    position = [from[0] + (added ? 0 : count), from[1] + (removed ? 0 : count)];
    return added || removed ? [[from, position]] : [];
  });
}

const WINDOW_SIZE = MYERS_LIMITS.maxEditLength / 2;

/** Diffs long sequences that have no unique items one window at a time, from the last match. */
function* diffInWindows(before: string[], after: string[]): Generator<void, Edit[]> {
  const edits: Edit[] = [];
  for (let [a, b] = [0, 0]; a < before.length || b < after.length;) {
    for (; a < before.length && before[a] === after[b]; a++) b++;
    const [oldItems, newItems] = [
      before.slice(a, a + WINDOW_SIZE),
      after.slice(b, b + WINDOW_SIZE),
    ];
    const end: IndexPair = [a + oldItems.length, b + newItems.length];
    const windowEdits = findShortestEdit(oldItems, newItems, [a, b]) ?? [[[a, b], end]];
    // Edits near the end of a window may be truncated, so the next window recomputes them.
    const stableEdits = windowEdits.filter(([[x, y]]) => x + y < a + b + WINDOW_SIZE);
    edits.push(...stableEdits);
    [a, b] = stableEdits.at(-1)?.[1] ?? end;
    yield;
  }
  return edits;
}

/** Returns the longest common subsequence of items unique to each side, as in patience diff. */
function* findAnchors(before: string[], after: string[]): Generator<void, IndexPair[]> {
  const [oldIndexes, newIndexes] = [
    yield* indexUniqueItems(before),
    yield* indexUniqueItems(after),
  ];
  interface Link {
    pair: IndexPair;
    previous?: Link;
  }
  const tails: Link[] = [];
  for (const [item, a] of oldIndexes) {
    if (a % ITEMS_PER_STEP === 0) yield;
    const b = newIndexes.get(item) ?? DUPLICATE;
    if (a === DUPLICATE || b === DUPLICATE) continue;
    let [low, high] = [0, tails.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((tails[middle] as Link).pair[1] < b) low = middle + 1;
      else high = middle;
    }
    tails[low] = { pair: [a, b], previous: tails[low - 1] };
  }
  const anchors: IndexPair[] = [];
  for (let link = tails.at(-1); link; link = link.previous) anchors.push(link.pair);
  return anchors.reverse();
}

const DUPLICATE = -1;

function* indexUniqueItems(items: string[]): Generator<void, Map<string, number>> {
  const indexes = new Map<string, number>();
  for (const [index, item] of items.entries()) {
    indexes.set(item, indexes.has(item) ? DUPLICATE : index);
    if (index % ITEMS_PER_STEP === 0) yield;
  }
  return indexes;
}
