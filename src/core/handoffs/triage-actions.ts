import { z } from 'zod';
import type { Pin } from '#/core/api/record.ts';
import type { Revisions } from '#/core/records/pins.ts';
import { DeskError, parseInput } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { checkExpiry } from './expiry.ts';
import {
  HANDOFF_LIMITS,
  handoffFieldsSchema,
  wholeHandoffSchema,
  type HandoffFields,
} from './handoff-input.ts';
import type { Handoff } from './handoff.ts';
import { prependNote } from './review-note.ts';
import { checkNoCredentials, checkPinsCurrent } from './save-checks.ts';

export const triageActionSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.enum(['continue', 'close', 'mark_ready']) }),
  z.object({ kind: z.enum(['send_back', 'block']), note: z.string() }),
  z.object({ kind: z.literal('reassign'), review_owner: z.string() }),
  z.object({ kind: z.literal('extend'), expires_at: z.string() }),
  z.object({
    kind: z.literal('repin'),
    /** Replaces the handoff's pins to the same keys, and adds none. */
    pins: z.array(z.object({ key: z.string(), revision: z.int() })),
  }),
]);

/** A small change that a reviewer makes to a handoff without opening its form. */
export type TriageAction = z.output<typeof triageActionSchema>;

export type HandoffChanges = Partial<Handoff>;

/** Returns the fields that `action` sets on `handoff`. */
export function computeChanges(
  action: TriageAction,
  handoff: Handoff,
  actor: string,
): HandoffChanges {
  switch (action.kind) {
    case 'continue':
      return { status: 'in_progress' };
    case 'close':
      return { status: 'closed' };
    case 'mark_ready':
      return { status: 'ready_for_review' };
    case 'send_back':
    case 'block':
      return {
        status: action.kind === 'block' ? 'blocked' : 'proposed',
        next_step: prependNote(handoff.next_step, action.kind, actor, action.note),
      };
    case 'reassign':
      return { review_owner: action.review_owner };
    case 'extend':
      return { expires_at: action.expires_at };
    case 'repin':
      return computePinChanges(handoff, action.pins);
  }
}

/** Returns `evidence` and `corrects` with `pins` applied, omitting a field that stays the same. */
export function computePinChanges(handoff: Handoff, pins: readonly Pin[]): HandoffChanges {
  const pinsByKey = new Map(pins.map((pin) => [pin.key, pin]));
  const updatePin = (pin: Pin): Pin => pinsByKey.get(pin.key) ?? pin;
  const { evidence, corrects } = handoff;
  return pickChangedFields(handoff, {
    evidence: evidence.map(updatePin),
    corrects: corrects && updatePin(corrects),
  });
}

/** Returns the fields of `to` whose value differs in `from`. */
export function pickChangedFields(from: Handoff, to: HandoffChanges): HandoffChanges {
  const entries = Object.entries(to) as [keyof Handoff, unknown][];
  return Object.fromEntries(entries.filter(([field, value]) => !isJsonEqual(from[field], value)));
}

interface ValidationContext {
  actor: string;
  now: number;
  /** The current revisions of the records that the action pins. */
  revisions: Revisions;
}

/**
 * Throws if `action` is invalid. Only the changed fields are validated, so that a stale or expired
 * handoff can still be triaged.
 */
export function validateTriageAction(
  action: TriageAction,
  handoff: Handoff,
  { actor, now, revisions }: ValidationContext,
): void {
  const changes = computeChanges(action, handoff, actor);
  switch (action.kind) {
    case 'send_back':
    case 'block':
      return validateNote(action.note, changes);
    case 'reassign':
      checkNoCredentials(changes);
      parseInput(handoffFieldsSchema.partial(), changes);
      return;
    case 'extend':
      parseInput(handoffFieldsSchema.partial(), changes);
      return checkExpiry(action.expires_at, now);
    case 'repin':
      return checkPinsCurrent({ evidence: action.pins }, revisions);
    case 'mark_ready': {
      // A request for review covers the whole handoff, so it is validated like a full save.
      const { contributed_by, ...fields } = handoff;
      checkNoCredentials(fields);
      parseInput(wholeHandoffSchema, { ...fields, ...changes });
      checkExpiry(handoff.expires_at, now);
      return checkPinsCurrent(handoff, revisions);
    }
    case 'continue':
    case 'close':
      return;
  }
}

function validateNote(note: string, { next_step = '' }: HandoffChanges): void {
  if (!note.trim()) throw new DeskError('invalid_request', 'Write a note that says why.');
  checkNoCredentials({ note });
  const excess = [...next_step].length - HANDOFF_LIMITS.next_step;
  if (excess <= 0) return;
  const message = `With this note, the next step is ${excess} characters over its limit of ${HANDOFF_LIMITS.next_step}. Shorten the note, or edit the next step first.`;
  throw new DeskError('invalid_request', message);
}

/** Whether saving `next` only closes or blocks `current`, which is validated like a triage action. */
export function isWithdrawal(current: Handoff, next: HandoffFields): boolean {
  const { status, next_step, expires_at, corrects, ...others } = next;
  const addsNote = status === 'blocked' && next_step.endsWith(current.next_step);
  return (
    (status === 'closed' || status === 'blocked') &&
    (next_step === current.next_step || addsNote) &&
    Date.parse(expires_at) === Date.parse(current.expires_at) &&
    isJsonEqual(corrects ?? null, current.corrects ?? null) &&
    Object.keys(pickChangedFields(current, others)).length === 0
  );
}
