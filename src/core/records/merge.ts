import { diffArrays } from 'diff';
import type { Pin } from '#/core/api/record.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { normalizeLineEndings, restoreLineEndings } from '#/core/utils/line-endings.ts';

export interface Sides<Value> {
  base: Value;
  theirs: Value;
  mine: Value;
}

export interface FieldMerge<Fields> {
  /** Contains the `mine` value of each conflicting field. */
  merged: Fields;
  /** The fields that only they changed. */
  taken: (keyof Fields)[];
  /** The fields that both sides changed, differently. */
  conflicts: (keyof Fields)[];
}

/** Merges field by field. Without a base, every difference is a conflict. */
export function mergeFields<Fields extends object>(
  sides: Omit<Sides<Fields>, 'base'> & { base?: Fields },
): FieldMerge<Fields> {
  const { base, theirs, mine } = sides;
  const merge: FieldMerge<Fields> = { merged: { ...mine }, taken: [], conflicts: [] };
  for (const field of Object.keys(mine) as (keyof Fields)[]) {
    if (isJsonEqual(theirs[field], mine[field])) continue;
    if (base && isJsonEqual(theirs[field], base[field])) continue;
    if (base && isJsonEqual(mine[field], base[field])) {
      merge.merged[field] = theirs[field];
      merge.taken.push(field);
    } else {
      merge.conflicts.push(field);
    }
  }
  return merge;
}

/** Diffing is quadratic in the number of changed lines, so a larger edit is a conflict. */
const MAX_CHANGED_LINES = 400;

/** Puts `lines` in place of the base's lines from `start` up to `end`. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

const splitLines = (text: string): string[] => normalizeLineEndings(text).split('\n');

function computeEdits(base: string[], changed: string): Edit[] | undefined {
  const changes = diffArrays(base, splitLines(changed), { maxEditLength: MAX_CHANGED_LINES });
  if (!changes) return undefined;
  const edits: Edit[] = [];
  let position = 0;
  for (const { added, removed, value } of changes) {
    const start = position;
    if (!added) position += value.length;
    if (!added && !removed) continue;
    const edit = edits.at(-1)?.end === start ? edits.pop() : undefined;
    const lines = [...(edit?.lines ?? []), ...(added ? value : [])];
    edits.push({ start: edit?.start ?? start, end: position, lines });
  }
  return edits;
}

/** Merges non-overlapping edits by line index, since a patch could match a duplicate line. */
export function mergeLines({ base, theirs, mine }: Sides<string>): string | undefined {
  const lines = splitLines(base);
  const [theirEdits, myEdits] = [computeEdits(lines, theirs), computeEdits(lines, mine)];
  if (!theirEdits || !myEdits) return undefined;
  const edits = [...theirEdits, ...myEdits].sort((a, b) => a.start - b.start || a.end - b.end);
  const pieces: string[][] = [];
  let last: Edit = { start: -1, end: 0, lines: [] };
  for (const edit of edits) {
    if (isJsonEqual(edit, last)) continue;
    const isSameRange = edit.start === last.start && edit.end === last.end;
    if (edit.start < last.end || isSameRange) return undefined;
    pieces.push(lines.slice(last.end, edit.start), edit.lines);
    last = edit;
  }
  return restoreLineEndings([...pieces, lines.slice(last.end)].flat().join('\n'), theirs);
}

/** Merges both sides' pin changes. Returns undefined if they conflict on a record. */
export function mergePins({ base, theirs, mine }: Sides<Pin[]>): Pin[] | undefined {
  const keys = [...new Set([...mine, ...theirs].map(({ key }) => key))];
  const alignPins = (pins: Pin[]): (Pin | undefined)[] =>
    keys.map((key) => pins.find((pin) => pin.key === key));
  const sides = { base: alignPins(base), theirs: alignPins(theirs), mine: alignPins(mine) };
  const { merged, conflicts } = mergeFields(sides);
  return conflicts.length > 0
    ? undefined
    : Object.values(merged).filter((pin) => pin !== undefined);
}
