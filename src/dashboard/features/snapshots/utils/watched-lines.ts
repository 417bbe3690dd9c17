import { mergeRanges, type LineRange } from '#/core/snapshots/line-edits.ts';
import type { Watch } from '#/core/snapshots/snapshot.ts';
import { pluralize } from '#/core/utils/format-count.ts';

const MAX_LISTED_RANGES = 12;

export function getWatchedRanges(watch: Watch | undefined): LineRange[] {
  const passages = watch?.kind === 'lines' ? watch.passages : [];
  return mergeRanges(
    passages.map(({ line, count }) => ({ start: line - 1, end: line - 1 + count })),
  );
}

/** Returns a sentence such as "Watches lines 4–9, 40–72". */
export function describeWatch(watch: Watch | undefined): string {
  if (!watch) return 'Not watched';
  if (watch.kind === 'file') return 'Watches the whole file';
  if (watch.kind === 'absent') return 'Watches that the file stays deleted';
  const ranges = getWatchedRanges(watch);
  if (ranges.length === 0) return 'Watches that the file exists';

  const list = ranges
    .slice(0, MAX_LISTED_RANGES)
    .map(({ start, end }) => (end - start === 1 ? `${end}` : `${start + 1}–${end}`))
    .join(', ');
  const unlistedCount = ranges.length - MAX_LISTED_RANGES;
  const suffix = unlistedCount > 0 ? ` and ${pluralize(unlistedCount, 'more range')}` : '';
  return `Watches ${/^\d+$/.test(list) ? 'line' : 'lines'} ${list}${suffix}`;
}
