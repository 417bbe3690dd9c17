import { toDeskError, type DeskError, type ErrorCode } from '#/core/utils/errors.ts';
import type { Client } from './client.ts';
import type { Command, JournalEvent } from './wire.ts';

export interface Saved {
  outcome: 'saved';
  event: JournalEvent;
  replayed: boolean;
  /** Nothing was written, because `event` already has the same content. */
  unchanged?: true;
}

/** `refused` is certain that nothing was written. `unknown` is resolved by an identical retry. */
export interface NotSaved {
  outcome: 'refused' | 'unknown';
  error: DeskError;
}

export type WriteResult = Saved | NotSaved;

const INCONCLUSIVE: ErrorCode[] = ['unreachable', 'unreadable_answer', 'unavailable', 'internal'];

/** The service returns these errors before it looks up the `request_id`. */
const PRE_LOOKUP_ERRORS: ErrorCode[] = [
  'unauthenticated',
  'forbidden',
  'rate_limited',
  'not_found',
];

/** Whether a request that failed with this error may still have taken effect. */
export function isInconclusive(error: DeskError): boolean {
  return INCONCLUSIVE.includes(error.code);
}

/** Whether the same request can succeed later, after a delay or with a new key for its actor. */
export function isTransient(error: DeskError): boolean {
  return isInconclusive(error) || ['rate_limited', 'unauthenticated'].includes(error.code);
}

export function toUnchangedResult(event: JournalEvent): Saved {
  return { outcome: 'saved', event, replayed: false, unchanged: true };
}

/**
 * Returns the result of a write that failed before it was sent. If the server was unreachable the
 * outcome is unknown, because this call may be the retry of one that committed.
 */
export function toUnsentResult(caught: unknown): NotSaved {
  const error = toDeskError(caught);
  return { outcome: isInconclusive(error) ? 'unknown' : 'refused', error };
}

export function toRefusal(error: unknown): NotSaved {
  return { outcome: 'refused', error: toDeskError(error) };
}

export async function sendCommand(client: Client, command: Command): Promise<WriteResult> {
  try {
    return { outcome: 'saved', ...(await client('command', command)) };
  } catch (caught) {
    const error = toDeskError(caught);
    return { outcome: isInconclusive(error) ? 'unknown' : 'refused', error };
  }
}

/** Resends a command. An error in `PRE_LOOKUP_ERRORS` leaves the outcome `unknown`. */
export async function retryCommand(client: Client, command: Command): Promise<WriteResult> {
  const result = await sendCommand(client, command);
  const isPreLookupError =
    result.outcome === 'refused' && PRE_LOOKUP_ERRORS.includes(result.error.code);
  return isPreLookupError ? { ...result, outcome: 'unknown' } : result;
}
