import { z } from 'zod';
import type { WriteStep } from '#/core/writes/write-step.ts';
import type { DraftStorage } from './draft-storage.ts';

type NoteStep = Pick<WriteStep, 'key' | 'action' | 'result'>;

/** A note's draft belongs to exactly the handoffs that it was written for. */
export function getNoteDraftName(keys: readonly string[]): string {
  return `note/${keys.toSorted().join(' ')}`;
}

/** Returns the draft for `keys` together, or else the one that all of them have individually. */
export function readNoteDraft(drafts: DraftStorage, keys: readonly string[]): string | undefined {
  const read = (keys: readonly string[]): string | undefined =>
    drafts.read(getNoteDraftName(keys), z.string());
  const first = read(keys.slice(0, 1));
  return read(keys) ?? (first && keys.every((key) => read([key]) === first) ? first : undefined);
}

/** Removes the drafts of the notes in `steps`, which the outbox now stores. */
export function removeNoteDrafts(drafts: DraftStorage, steps: readonly NoteStep[]): void {
  const notes = getNotes(steps);
  const allKeys = [...notes.keys()];
  const groups = [allKeys, ...allKeys.map((key) => [key])];
  for (const keys of groups) {
    const note = notes.get(keys[0] ?? '');
    const name = getNoteDraftName(keys);
    if (note && drafts.read(name, z.string()) === note) drafts.remove(name);
  }
}

/** Turns the notes of refused, cancelled or undone steps back into drafts, one for each handoff. */
export function restoreNoteDrafts(drafts: DraftStorage, steps: readonly NoteStep[]): void {
  for (const [key, note] of getNotes(steps)) {
    const existing = readNoteDraft(drafts, [key]) ?? '';
    if (existing.includes(note)) continue;
    drafts.write(getNoteDraftName([key]), existing ? `${note}\n\n${existing}` : note);
  }
}

function getNotes(steps: readonly NoteStep[]): Map<string, string> {
  return new Map(
    steps.flatMap(({ key, action, result }) =>
      'note' in action && result?.outcome !== 'skipped' ? [[key, action.note]] : [],
    ),
  );
}
