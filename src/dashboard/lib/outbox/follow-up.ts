import { getDependents, getOpenReferrers } from '#/core/replica/dependents.ts';
import type { Replica } from '#/core/replica/replica.ts';
import { getWrittenRevision } from '#/core/writes/write-step.ts';
import type { OutboxEntry, StepRequest } from './outbox-entry.ts';

/** Returns the writes that follow a saved form: closing the original, and cascading pins. */
export function planFollowUp(replica: Replica, entry: OutboxEntry): StepRequest[] {
  const { followUp, steps } = entry;
  const [step] = steps;
  const revision = step && getWrittenRevision(step);
  if (!followUp || !step || !revision) return [];
  const saved = { key: step.key, revision };

  if (followUp.closeOriginal) {
    // Closing the original gives it a new revision, so the correction's own pin always follows.
    const dependents = followUp.cascadesPins
      ? getDependents(replica, [followUp.closeOriginal])
      : [];
    const cascaded = [saved, ...dependents.filter(({ key }) => key !== saved.key)];
    return [
      { ...followUp.closeOriginal, action: { kind: 'close' } },
      ...cascaded.map(({ key, revision }) => ({
        key,
        revision,
        action: { kind: 'cascade' as const },
      })),
    ];
  }

  if (!followUp.cascadesPins) return [];
  const directReferrers = new Set(getOpenReferrers(replica, step));
  return getDependents(replica, [step]).map((row) => ({
    key: row.key,
    revision: row.revision,
    action: directReferrers.has(row) ? { kind: 'repin', pins: [saved] } : { kind: 'cascade' },
  }));
}
