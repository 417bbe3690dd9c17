import { z } from 'zod';
import { triageActionSchema, type HandoffChanges } from '#/core/handoffs/triage-actions.ts';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';

const writeActionSchema = z.union([
  triageActionSchema,
  /** Changes only the pins that the batch cascades to this handoff. */
  z.object({ kind: z.literal('cascade') }),
  /** Restores the revision before `revision`. `preview` is only for the optimistic update. */
  z.object({ kind: z.literal('undo'), preview: z.custom<HandoffChanges>() }),
  /** Stores `value` as it is. */
  z.object({ kind: z.literal('save_record'), value: z.unknown() }),
  /** Stores the handoff fields in `value`. With `keepsNotes`, review notes are not removed. */
  z.object({
    kind: z.literal('save_handoff'),
    value: z.unknown(),
    keepsNotes: z.boolean().optional(),
  }),
]);

const stepResultSchema = z.discriminatedUnion('outcome', [
  z.object({
    outcome: z.literal('saved'),
    /** Equals the step's revision if the content was unchanged and nothing was written. */
    revision: z.int(),
    /** The former values of the short handoff fields that changed. */
    previous: z.custom<HandoffChanges>(),
  }),
  z.object({
    outcome: z.literal('refused'),
    error: z.custom<Pick<DeskError, 'code' | 'message' | 'details'>>(),
  }),
  z.object({ outcome: z.literal('skipped'), reason: z.string() }),
]);

export const writeStepSchema = z.object({
  key: z.string(),
  /** The revision that the user saw, or 0 to create the record. */
  revision: z.int(),
  action: writeActionSchema,
  requestId: z.string(),
  /** Absent while the step is pending. */
  result: stepResultSchema.optional(),
});

/**
 * One conditional write, as plain JSON. It stores the intent instead of the request: the request is
 * rebuilt from the step and the immutable revision that it replaces, so every retry is identical.
 */
export type WriteStep = z.output<typeof writeStepSchema>;
export type WriteAction = WriteStep['action'];
export type StepResult = z.output<typeof stepResultSchema>;

export function toRefusedResult(error: unknown): StepResult {
  const { code, message, details } = toDeskError(error);
  return { outcome: 'refused', error: { code, message, details } };
}

/** Returns the revision that `step` wrote, or undefined if it wrote none. */
export function getWrittenRevision({ revision, result }: WriteStep): number | undefined {
  return result?.outcome === 'saved' && result.revision > revision ? result.revision : undefined;
}
