import { createFieldError } from '#/core/utils/errors.ts';

export const DAY_MS = 24 * 60 * 60 * 1000;
export const MAX_EXPIRY_DAYS = 90;

/** How long before its expiry a handoff starts to need attention. */
export const EXPIRING_MS = 3 * DAY_MS;

export function isExpired(expiresAtMs: number, now: number): boolean {
  return expiresAtMs <= now;
}

/** Throws unless a handoff may be saved with this expiry. */
export function checkExpiry(expiresAt: string, now: number): void {
  const latest = now + MAX_EXPIRY_DAYS * DAY_MS;
  const instant = Date.parse(expiresAt);
  if (!isExpired(instant, now) && instant <= latest) return;
  const message = `Choose a time in the future, at most ${MAX_EXPIRY_DAYS} days ahead.`;
  throw createFieldError('invalid_expiry', [{ field: 'expires_at', message }], {
    now: new Date(now).toISOString(),
    latest_allowed: new Date(latest).toISOString(),
  });
}
