import { z } from 'zod';
import { pinSchema, type Pin } from '#/core/api/record.ts';
import { getWrittenRevision, writeStepSchema, type WriteStep } from '#/core/writes/write-step.ts';

export const outboxEntrySchema = z.object({
  id: z.string(),
  /** Entries that share a record are sent in this order. */
  createdAt: z.number(),
  source: z.discriminatedUnion('type', [
    z.object({ type: z.literal('triage') }),
    z.object({ type: z.literal('undo'), entryId: z.string() }),
    z.object({
      type: z.literal('form'),
      /** The version of the draft that was submitted. */
      stamp: z.string(),
      /** Shared by all copies of that draft. */
      lineage: z.string(),
    }),
    z.object({ type: z.literal('follow_up') }),
  ]),
  steps: z.array(writeStepSchema),
  cascadesPins: z.boolean(),
  isValidated: z.boolean(),
  /** Writes to enqueue once the form's write is saved. */
  followUp: z.object({ closeOriginal: pinSchema.optional(), cascadesPins: z.boolean() }).optional(),
  /** Undo was requested while the entry was pending, and runs when it finishes. */
  isUndoRequested: z.boolean().optional(),
  /** The keys of refused steps that the user has dismissed or tried again. */
  dismissedKeys: z.array(z.string()),
});

/** One user action, as stored in the outbox. It stays for a while after it has finished. */
export type OutboxEntry = z.output<typeof outboxEntrySchema>;

/** A step before the outbox assigns its request id. */
export type StepRequest = Omit<WriteStep, 'requestId'>;

export interface OutboxRequest extends Pick<OutboxEntry, 'source' | 'followUp'> {
  steps: StepRequest[];
  cascadesPins?: boolean;
}

export function isPending({ steps }: OutboxEntry): boolean {
  return steps.some(({ result }) => !result);
}

export function getPendingSteps({ steps }: OutboxEntry): WriteStep[] {
  return steps.filter(({ result }) => !result);
}

/** Returns the refused steps that still need the user's attention. */
export function getFailedSteps({ steps, dismissedKeys }: OutboxEntry): WriteStep[] {
  const dismissed = new Set(dismissedKeys);
  return steps.filter(({ key, result }) => result?.outcome === 'refused' && !dismissed.has(key));
}

/** Returns the latest entry that was submitted for the draft version `stamp`. */
export function findFormEntry(
  entries: readonly OutboxEntry[],
  stamp: string | undefined,
): OutboxEntry | undefined {
  return entries.findLast(({ source }) => source.type === 'form' && source.stamp === stamp);
}

/** Whether the draft version `stamp` is being saved or has been saved. */
export function isDraftSubmitted(entries: readonly OutboxEntry[], stamp?: string): boolean {
  const entry = findFormEntry(entries, stamp);
  return entry !== undefined && isPendingOrSaved(entry);
}

export function isPendingOrSaved({ steps }: OutboxEntry): boolean {
  return steps.every(({ result }) => !result || result.outcome === 'saved');
}

/** Returns the revision that a form's entry has saved. */
export function getSavedPin({ steps: [step] }: OutboxEntry): Pin | undefined {
  return step?.result?.outcome === 'saved'
    ? { key: step.key, revision: step.result.revision }
    : undefined;
}

/** Whether `step` wrote a revision that differs from the previous one only in its pins. */
export function isPinUpdate(step: WriteStep): boolean {
  if (step.result?.outcome !== 'saved' || !getWrittenRevision(step)) return false;
  const fields = Object.keys(step.result.previous);
  return (
    ['repin', 'cascade', 'undo'].includes(step.action.kind) &&
    fields.length > 0 &&
    fields.every((field) => field === 'evidence' || field === 'corrects')
  );
}

/** Returns `entry` with its pending steps marked as skipped. */
export function skipPendingSteps(entry: OutboxEntry): OutboxEntry {
  const result = { outcome: 'skipped', reason: 'It was cancelled.' } as const;
  return { ...entry, steps: entry.steps.map((step) => (step.result ? step : { ...step, result })) };
}

/** Returns `entry` with the saved steps of `attempted`, which is a later state of its steps. */
export function mergeSavedSteps(entry: OutboxEntry, attempted: readonly WriteStep[]): OutboxEntry {
  const steps = entry.steps.map((step, index) =>
    step.result?.outcome !== 'saved' && attempted[index]?.result?.outcome === 'saved'
      ? attempted[index]
      : step,
  );
  return { ...entry, steps };
}

/** Returns `entry` without the saved content, which a finished entry has no reason to keep. */
export function omitContent(entry: OutboxEntry): OutboxEntry {
  const steps = entry.steps.map((step) =>
    'value' in step.action ? { ...step, action: { ...step.action, value: null } } : step,
  );
  return { ...entry, steps };
}

/**
 * Returns `entry` with its triage steps advanced past the revisions that `finished` wrote. The user
 * chose those steps while looking at the optimistic result of `finished`, so they do not conflict.
 */
export function rebaseEntry(entry: OutboxEntry, finished: OutboxEntry): OutboxEntry {
  if (entry.source.type !== 'triage' || entry.isValidated) return entry;
  const earlierSteps = new Map(finished.steps.map((step) => [step.key, step]));
  let hasChanged = false;
  const steps = entry.steps.map((step) => {
    const earlier = earlierSteps.get(step.key);
    const revision = earlier?.revision === step.revision && getWrittenRevision(earlier);
    if (!revision) return step;
    hasChanged = true;
    return { ...step, revision };
  });
  return hasChanged ? { ...entry, steps } : entry;
}
