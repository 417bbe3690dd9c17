import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { createClient } from '#/core/api/client.ts';
import { generateRandomHex } from '#/core/api/ids.ts';
import { generateKey, getCredentialId } from '#/core/api/key-format.ts';
import type { NotSaved } from '#/core/api/write.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { listStoredKeys, type KeyState, type PendingRotation } from './key-file.ts';
import { createFileKeyStore, type KeyStore } from './key-store.ts';
import {
  assertSameIdentity,
  createRotationError,
  describeFailure,
  probeKey,
  verifyKeySwap,
  type CreateKeyClient,
} from './rotation-proof.ts';
import type { Target } from './target.ts';

export interface Rotator {
  keyStore: KeyStore;
  createKeyClient: CreateKeyClient;
}

export interface RotationResult {
  outcome: 'rotated';
  operation_id: string;
  credential_id: string;
  /** True if the operation was already complete, in which case no request was sent. */
  replayed: boolean;
}

const MAX_COMPLETED_OPERATIONS = 1000;

export function createRotator({ url, keyFile, timeoutMs }: Target): Rotator {
  if (!keyFile) {
    const message =
      'A key in RSI_DATABASE_KEY cannot be rotated, because the new key could not be stored. Move it to a file: ' +
      '(umask 077; printenv RSI_DATABASE_KEY > agent.key), then use --key-file agent.key.';
    throw new DeskError('misconfigured', message);
  }
  return {
    keyStore: createFileKeyStore(keyFile),
    createKeyClient: (key) => createClient({ url, key, timeoutMs }),
  };
}

/**
 * Rotates at most once per `operationId`. Without one, it completes a pending rotation or starts a
 * new one.
 */
export async function rotateKey(
  rotator: Rotator,
  operationId?: string,
): Promise<RotationResult | NotSaved> {
  const { keyStore } = rotator;
  const before = await keyStore.load();
  try {
    return await keyStore.runExclusive(() => runRotation(rotator, operationId));
  } catch (error) {
    // A request is stored before it is sent, so an unchanged key file proves that none was sent.
    const after = await keyStore.load().catch(() => undefined);
    if (!before.pending && isDeepStrictEqual(before, after)) {
      return { outcome: 'refused', error: toRedactedError(error, 'Nothing changed.', [before]) };
    }
    const advice =
      'The key file keeps every key that may work. Repeat this operation to complete the rotation.';
    return { outcome: 'unknown', error: toRedactedError(error, advice, [before, after]) };
  }
}

/** Completes a pending rotation, or an abandoned one that the server applied. Returns the key. */
export function recoverKey(rotator: Rotator): Promise<string> {
  return withKeyState(rotator, async (stored) => {
    const keyState = await promoteAbandoned(rotator, stored);
    return (await completeRotation(rotator, keyState)).key;
  });
}

/** Stops retrying a rotation that the server has not applied, and returns its operation id. */
export function abandonRotation(rotator: Rotator): Promise<string> {
  return withKeyState(rotator, async (keyState) => {
    const { pending, ...withoutPending } = keyState;
    if (!pending) throw createRotationError('No rotation is pending.');
    if (await verifyKeySwap(rotator.createKeyClient, keyState.key, pending)) {
      throw createRotationError(
        'Only the new key works now. Finish with "handoff-desk key rotate".',
      );
    }
    const abandoned = [...(keyState.abandoned ?? []), pending];
    await compareAndSave(rotator.keyStore, keyState, { ...withoutPending, abandoned });
    return pending.operation_id;
  });
}

async function runRotation(
  rotator: Rotator,
  operationId: string | undefined,
): Promise<RotationResult> {
  const stored = await rotator.keyStore.load();
  const id = operationId ?? stored.pending?.operation_id ?? `op-${generateRandomHex(8)}`;
  const isCompleted = stored.completed?.some(({ operation_id }) => operation_id === id);
  const recovered = isCompleted ? stored : await promoteAbandoned(rotator, stored);
  const completedOperation = recovered.completed?.find(({ operation_id }) => operation_id === id);
  if (completedOperation) return { outcome: 'rotated', ...completedOperation, replayed: true };

  let keyState = await completeRotation(rotator, recovered);
  if (recovered.pending?.operation_id !== id) {
    keyState = await completeRotation(rotator, await startRotation(rotator, keyState, id));
  }
  return { outcome: 'rotated', ...toCompletedOperation(id, keyState.key), replayed: false };
}

/** Verifies the key, records the candidate, and only then sends it. */
async function startRotation(
  rotator: Rotator,
  keyState: KeyState,
  operation_id: string,
): Promise<KeyState> {
  const verified = await probeKey(rotator.createKeyClient(keyState.key), 'current key');
  if (!verified) throw new DeskError('unauthenticated', 'The key is unknown or was revoked.');
  const { principal, features } = verified;
  if (!features.includes('keys')) throw createRotationError('This service cannot rotate keys.');
  if (keyState.principal) assertSameIdentity(keyState.principal, principal, 'current key');

  // With the credential id in it, two keys of one actor can use the same operation id.
  const digest = createHash('sha256').update(`${principal.credential_id} ${operation_id}`);
  const request_id = `rotate-${digest.digest('hex').slice(0, 32)}`;
  // An abandoned operation has the same `request_id`, so its request must be repeated identically.
  const previous = keyState.abandoned?.find((rotation) => rotation.request_id === request_id);
  const pending = previous ?? { candidate: generateKey().key, operation_id, request_id, principal };
  const pendingState = await compareAndSave(rotator.keyStore, keyState, { ...keyState, pending });
  await sendRotation(rotator, keyState.key, pending);
  return pendingState;
}

/** Promotes the pending candidate once the swap is verified, resending the request if necessary. */
async function completeRotation(rotator: Rotator, keyState: KeyState): Promise<KeyState> {
  const { key, pending } = keyState;
  if (!pending) return keyState;
  if (!(await verifyKeySwap(rotator.createKeyClient, key, pending))) {
    const responseSummary = await sendRotation(rotator, key, pending);
    if (!(await verifyKeySwap(rotator.createKeyClient, key, pending))) {
      throw createRotationError(
        `The server has not activated the new key; the old one still works. ${responseSummary}`,
      );
    }
  }
  return promoteCandidate(rotator, keyState, pending);
}

/** If the current key gets a 401, promotes the abandoned candidate that replaced it, if any. */
async function promoteAbandoned(rotator: Rotator, keyState: KeyState): Promise<KeyState> {
  const { createKeyClient } = rotator;
  const { key, abandoned } = keyState;
  if (!abandoned || (await probeKey(createKeyClient(key), 'current key'))) return keyState;
  for (const rotation of abandoned) {
    const isAccepted = await probeKey(createKeyClient(rotation.candidate), 'abandoned key');
    if (isAccepted && (await verifyKeySwap(createKeyClient, key, rotation))) {
      return promoteCandidate(rotator, keyState, rotation);
    }
  }
  return keyState;
}

/** Discards the other candidates: their requests authenticate with the key that is now revoked. */
function promoteCandidate(
  { keyStore }: Rotator,
  keyState: KeyState,
  rotation: PendingRotation,
): Promise<KeyState> {
  const operation = toCompletedOperation(rotation.operation_id, rotation.candidate);
  return compareAndSave(keyStore, keyState, {
    key: rotation.candidate,
    principal: { ...rotation.principal, credential_id: operation.credential_id },
    completed: [...(keyState.completed ?? []), operation].slice(-MAX_COMPLETED_OPERATIONS),
  });
}

/** Returns a description of the response for error messages. Only probes prove a swap. */
function sendRotation(
  { createKeyClient }: Rotator,
  key: string,
  pending: PendingRotation,
): Promise<string> {
  const { candidate, request_id, principal: expected_principal } = pending;
  return createKeyClient(key)('rotateKey', { candidate, request_id, expected_principal }).then(
    () => 'The server reported success.',
    describeFailure,
  );
}

/** A suspended process can lose its lock, and must not overwrite another process's state. */
async function compareAndSave(
  keyStore: KeyStore,
  expected: KeyState,
  next: KeyState,
): Promise<KeyState> {
  const stored = await keyStore.load();
  // Once the old key is revoked its other candidates are invalid, so a promotion may discard them.
  const isPromotion = next.key !== expected.key;
  if (isPromotion ? stored.key !== expected.key : !isDeepStrictEqual(stored, expected)) {
    throw createRotationError('Another process changed the key file during the rotation.');
  }
  await keyStore.save(next);
  return next;
}

function toCompletedOperation(
  operation_id: string,
  key: string,
): Pick<RotationResult, 'operation_id' | 'credential_id'> {
  return { operation_id, credential_id: getCredentialId(key) ?? '' };
}

function withKeyState(
  { keyStore }: Rotator,
  task: (keyState: KeyState) => Promise<string>,
): Promise<string> {
  return keyStore.runExclusive(async () => {
    const keyState = await keyStore.load();
    return task(keyState).catch((error: unknown) => {
      throw toRedactedError(error, keyState.pending ? 'The key rotation stays pending.' : '', [
        keyState,
      ]);
    });
  });
}

/** Appends `advice` and redacts all stored keys, which a server can echo as field names. */
function toRedactedError(
  caught: unknown,
  advice: string,
  keyStates: (KeyState | undefined)[],
): DeskError {
  const { code, message } = toDeskError(caught);
  const keys = keyStates.flatMap((keyState) => (keyState ? listStoredKeys(keyState) : []));
  const redacted = keys.reduce((text, key) => text.replaceAll(key, '[key]'), message);
  return new DeskError(code, `${redacted} ${advice}`.trim());
}
