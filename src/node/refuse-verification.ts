import { DeskError, toDeskError } from '#/core/utils/errors.ts';

/** Rethrows `cause` with `verified: false`, so that a caller that checks only that field stops. */
export function refuseVerification(cause: unknown): never {
  const { code, message, details } = toDeskError(cause);
  throw new DeskError(code, message, { ...details, verified: false, executed: false });
}
