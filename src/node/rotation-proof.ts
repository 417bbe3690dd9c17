import { isDeepStrictEqual } from 'node:util';
import type { Client } from '#/core/api/client.ts';
import { getCredentialId } from '#/core/api/key-format.ts';
import type { Principal, RouteResponse } from '#/core/api/wire.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import type { PendingRotation } from './key-file.ts';

/** Creates a client that sends only `key`, and does not reread the key file after a 401. */
export type CreateKeyClient = (key: string) => Client;

export function createRotationError(message: string): DeskError {
  return new DeskError('rotation_failed', message);
}

/** Omits the server's message, which may quote a key in a form that masking does not detect. */
export function describeFailure(error: unknown): string {
  const { code, message } = toDeskError(error);
  return code === 'unreachable' ? message : `The server responded with "${code}".`;
}

/** Returns the key's principal, or undefined on a 401. No other status proves a key revoked. */
export async function probeKey(
  client: Client,
  name: string,
): Promise<RouteResponse<'workspace'> | undefined> {
  try {
    return await client('workspace', {});
  } catch (error) {
    if (toDeskError(error).code === 'unauthenticated') return undefined;
    throw createRotationError(`The ${name} could not be checked. ${describeFailure(error)}`);
  }
}

export function assertSameIdentity(expected: Principal, actual: Principal, name: string): void {
  const changedFields = Object.keys({ ...expected, ...actual }).filter(
    (field) => field !== 'credential_id' && !isDeepStrictEqual(expected[field], actual[field]),
  );
  if (changedFields.length === 0) return;
  throw createRotationError(
    `The ${name} has a different identity from the one in the key file: it differs in ${changedFields.join(', ')}.`,
  );
}

/**
 * Returns whether the server replaced `oldKey` with `candidate`, based only on which of them it
 * accepts. Throws if the result is inconclusive.
 */
export async function verifyKeySwap(
  createKeyClient: CreateKeyClient,
  oldKey: string,
  { candidate, principal }: PendingRotation,
): Promise<boolean> {
  // In the opposite order, a swap between the two probes would make both keys appear revoked.
  const oldProbe = await probeKey(createKeyClient(oldKey), 'old key');
  const newProbe = await probeKey(createKeyClient(candidate), 'new key');

  if (oldProbe) assertSameIdentity(principal, oldProbe.principal, 'old key');
  if (!newProbe) {
    if (oldProbe) return false;
    throw createRotationError(
      'The server rejects both keys. Check its URL, or ask an owner for a key.',
    );
  }
  assertSameIdentity(principal, newProbe.principal, 'new key');
  if (newProbe.principal.credential_id !== getCredentialId(candidate)) {
    throw createRotationError("The server reports a credential_id that is not the new key's own.");
  }
  if (oldProbe)
    throw createRotationError('The server accepts the new key, but the old key is still active.');
  return true;
}
