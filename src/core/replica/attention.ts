import { EXPIRING_MS, isExpired } from '#/core/handoffs/expiry.ts';
import { getHandoffPins, isClosed, type Handoff } from '#/core/handoffs/handoff.ts';
import { findStalePins, type Revisions, type StalePin } from '#/core/records/pins.ts';

/** The reasons why a handoff can need attention, most urgent first. */
export const ATTENTION_KINDS = [
  'malformed',
  'credential',
  'attribution_mismatch',
  'evidence_changed',
  'evidence_missing',
  'expired',
  'corrected',
  'expiring',
] as const;
export type AttentionFlag = (typeof ATTENTION_KINDS)[number];

/** The fields of a row from which its attention flags are computed. */
interface AttentionInput {
  key: string;
  actor: string;
  handoff: Omit<Handoff, 'reason' | 'next_step'> | undefined;
  containsCredential: boolean;
  expiresAt: number;
}

/** The state of the rest of the workspace, on which the flags also depend. */
export interface AttentionContext {
  now: number;
  revisions: Revisions;
  /** While false, a pinned record that has not been loaded is not reported as missing. */
  isComplete: boolean;
  getCorrections(key: string): readonly unknown[];
}

export function getRowStalePins(
  { handoff }: Pick<AttentionInput, 'handoff'>,
  context: AttentionContext,
): StalePin[] {
  const stalePins = handoff ? findStalePins(getHandoffPins(handoff), context.revisions) : [];
  return context.isComplete ? stalePins : stalePins.filter(({ current }) => current !== undefined);
}

export function getAttentionFlags(row: AttentionInput, context: AttentionContext): AttentionFlag[] {
  const { handoff } = row;
  const flags: AttentionFlag[] = [];
  if (!handoff) flags.push('malformed');
  if (row.containsCredential) flags.push('credential');
  if (handoff && handoff.contributed_by !== row.actor) flags.push('attribution_mismatch');
  if (!handoff || isClosed(handoff)) return flags;

  const stalePins = getRowStalePins(row, context);
  if (stalePins.some(({ current }) => current !== undefined)) flags.push('evidence_changed');
  if (stalePins.some(({ current }) => current === undefined)) flags.push('evidence_missing');
  const expired = isExpired(row.expiresAt, context.now);
  if (expired) flags.push('expired');
  if (context.getCorrections(row.key).length > 0) flags.push('corrected');
  if (!expired && row.expiresAt - EXPIRING_MS <= context.now) flags.push('expiring');
  return flags;
}

/** A closed handoff keeps its flags, but requires no further action. */
export function needsAttention({
  attention,
  handoff,
}: AttentionInput & { attention: readonly AttentionFlag[] }): boolean {
  return attention.length > 0 && !isClosed(handoff);
}

/** Returns the next time after `now` at which the row becomes `expiring` or `expired`. */
export function getNextAttentionChange(
  { handoff, expiresAt }: AttentionInput,
  now: number,
): number {
  if (!handoff || isClosed(handoff) || isExpired(expiresAt, now)) return Infinity;
  return expiresAt - EXPIRING_MS > now ? expiresAt - EXPIRING_MS : expiresAt;
}
