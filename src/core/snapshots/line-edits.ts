import { diffArrays } from 'diff';
import { normalizeLineEndings } from '#/core/utils/line-endings.ts';
import type { LineEdit } from './snapshot.ts';

/** Diffing is quadratic in this. Beyond it, everything between the common ends is one edit. */
const MAX_EDIT_LENGTH = 4000;
const CONTEXT_LINES = 3;

/** A half-open range of 0-based line indexes. */
export interface LineRange {
  start: number;
  end: number;
}

/** Splits at any line ending. A final line ending does not start another line. */
export function splitLines(text: string): string[] {
  const lines = normalizeLineEndings(text).split('\n');
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

/** Returns the edits that turned `before` into `after`, in order. */
export function computeEdits(before: string[], after: string[]): LineEdit[] {
  const changes =
    before.length > 0 && after.length > 0
      ? diffArrays(before, after, { maxEditLength: MAX_EDIT_LENGTH })
      : undefined;
  if (!changes) return computeSingleEdit(before, after);

  const edits: LineEdit[] = [];
  let index = 0;
  let current: LineEdit | undefined;
  for (const { added, removed, value } of changes) {
    if (added || removed) {
      if (!current) edits.push((current = { index, added: 0, removed: [] }));
      if (added) current.added += value.length;
      else current.removed = current.removed.concat(value);
    } else {
      current = undefined;
    }
    if (!removed) index += value.length;
  }
  return edits;
}

function computeSingleEdit(before: string[], after: string[]): LineEdit[] {
  const maxCommon = Math.min(before.length, after.length);
  let prefix = 0;
  while (prefix < maxCommon && before[prefix] === after[prefix]) prefix++;
  let suffix = 0;
  while (prefix + suffix < maxCommon && before.at(-1 - suffix) === after.at(-1 - suffix)) suffix++;
  const removed = before.slice(prefix, before.length - suffix);
  const added = after.length - suffix - prefix;
  return added + removed.length > 0 ? [{ index: prefix, added, removed }] : [];
}

/** Returns the edits from `before` to `after`, with their line counts. */
export function describeChange(
  before: string[],
  after: string[],
): { added_lines: number; removed_lines: number; edits: LineEdit[] } {
  const edits = computeEdits(before, after);
  const added_lines = edits.reduce((sum, { added }) => sum + added, 0);
  return { added_lines, removed_lines: added_lines + before.length - after.length, edits };
}

/** Returns the lines from before `edits`, given the lines `after` them. */
export function revertEdits(after: string[], edits: readonly LineEdit[]): string[] {
  const parts: string[][] = [];
  let position = 0;
  for (const { index, added, removed } of edits) {
    parts.push(after.slice(position, index), removed);
    position = Math.max(position, index + added);
  }
  return [...parts, after.slice(position)].flat();
}

/** Returns each edit with its context lines, joined where they touch, like the hunks of a patch. */
export function getHunkRanges(edits: readonly LineEdit[], lineCount: number): LineRange[] {
  const ranges = edits.map(({ index, added }) =>
    addContext({ start: index, end: index + added }, lineCount),
  );
  return mergeRanges(ranges);
}

/**
 * Returns where `range` is after `edits`, extended over any edit that overlaps it. If all of its
 * lines were deleted, returns the lines around the gap.
 */
export function mapRange(
  range: LineRange,
  edits: readonly LineEdit[],
  lineCount: number,
): LineRange {
  let { start, end } = range;
  let shift = 0;
  for (const { index, added, removed } of edits) {
    const oldStart = index - shift;
    const oldEnd = oldStart + removed.length;
    shift += added - removed.length;
    if (oldEnd <= range.start) start = range.start + shift;
    else if (oldStart <= range.start) start = index;
    if (oldStart < range.end) end = oldEnd >= range.end ? index + added : range.end + shift;
  }
  const clamped = { start: Math.min(start, lineCount), end: Math.min(end, lineCount) };
  return clamped.start < clamped.end ? clamped : addContext(clamped, lineCount);
}

/** Sorts `ranges`, joins those that overlap or touch, and drops empty ones. */
export function mergeRanges(ranges: readonly LineRange[]): LineRange[] {
  const merged: LineRange[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else if (start < end) merged.push({ start, end });
  }
  return merged;
}

function addContext({ start, end }: LineRange, lineCount: number): LineRange {
  return {
    start: Math.max(0, start - CONTEXT_LINES),
    end: Math.min(lineCount, end + CONTEXT_LINES),
  };
}
