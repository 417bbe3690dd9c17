import { getWrittenRevision } from '#/core/writes/write-step.ts';
import type { OutboxEntry, StepRequest } from './outbox-entry.ts';

const MAX_UNDO_AGE_MS = 60 * 60 * 1000;

/** Returns the latest recent triage action that has written something or still may. */
export function findUndoTarget(
  entries: readonly OutboxEntry[],
  now: number,
): OutboxEntry | undefined {
  return entries.findLast(
    ({ source, createdAt, steps }) =>
      source.type === 'triage' &&
      now - createdAt < MAX_UNDO_AGE_MS &&
      steps.some((step) => !step.result || getWrittenRevision(step)),
  );
}

/** Returns the steps that revert `target`, except those that an earlier undo has reverted. */
export function planUndo(entries: readonly OutboxEntry[], target: OutboxEntry): StepRequest[] {
  const revertedKeys = new Set(
    entries
      .filter(({ source }) => source.type === 'undo' && source.entryId === target.id)
      .flatMap(({ steps }) => steps.filter(({ result }) => !result || result.outcome === 'saved'))
      .map(({ key }) => key),
  );
  return target.steps.flatMap((step) => {
    const { key, result } = step;
    const revision = getWrittenRevision(step);
    if (!revision || result?.outcome !== 'saved' || revertedKeys.has(key)) return [];
    return { key, revision, action: { kind: 'undo', preview: result.previous } };
  });
}
