import { findCredentials } from '#/core/credentials/credentials.ts';
import { describeStalePin, findStalePins, type Revisions } from '#/core/records/pins.ts';
import { createFieldError, DeskError } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { getHandoffPins, type Handoff } from './handoff.ts';

/** Throws if `value` contains a recognized credential, because the journal is append-only. */
export function checkNoCredentials(value: unknown): void {
  const issues = findCredentials(value).map(({ field, kind, line }) => {
    const location = line ? ` on line ${formatCount(line)}` : '';
    const message = `Contains what looks like a credential (${kind})${location}. Remove it: saved text cannot be erased.`;
    return { field, message };
  });
  if (issues.length > 0) throw createFieldError('credential_detected', issues);
}

/** `1e999` parses as Infinity, which would be stored as null. */
export function checkFinite(value: unknown): void {
  for (const pending = [value]; pending.length > 0;) {
    const next = pending.pop();
    if (typeof next === 'object' && next !== null) {
      for (const child of Object.values(next)) pending.push(child);
    } else if (typeof next === 'number' && !Number.isFinite(next)) {
      const message = 'A number is too large for a 64-bit float. Send it as a string.';
      throw createFieldError('invalid_request', [{ field: 'value', message }]);
    }
  }
}

/** Throws unless every pin names the current revision of an existing record. */
export function checkPinsCurrent(
  handoff: Pick<Handoff, 'evidence' | 'corrects'>,
  revisions: Revisions,
): void {
  const stale = findStalePins(getHandoffPins(handoff), revisions);
  const issues = stale.map((pin) => ({
    field: handoff.evidence.some(({ key }) => key === pin.key) ? 'evidence' : 'corrects',
    message: describeStalePin(pin),
  }));
  if (issues.length > 0) throw createFieldError('stale_pins', issues, { pins: stale });
}

export function createRevisionConflict(key: string, expected: number, current: number): DeskError {
  const message =
    current === 0
      ? `${key} does not exist, so it cannot be at revision ${expected}.`
      : expected === 0
        ? `${key} already exists, at revision ${current}.`
        : `${key} is now at revision ${current}, not ${expected}.`;
  return new DeskError('revision_conflict', message, { current_revision: current });
}
