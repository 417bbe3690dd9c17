import { sha256 } from 'hash-wasm';
import { generateKey, getCredentialId } from '#/core/api/key-format.ts';
import type { Scope } from '#/core/api/record.ts';
import type { Principal, RouteResponse } from '#/core/api/wire.ts';
import { DeskError } from '#/core/utils/errors.ts';
import type { Snapshot, Store, StoredKey, Transaction } from './db/store.ts';

/** A caller's access to its own workspace. Handlers receive this instead of the store. */
export interface Access {
  principal: Principal;
  /** Throws if the key was revoked after authentication. `read` and `write` also check this. */
  assertKeyActive(): Promise<void>;
  read<T>(callback: (snapshot: Snapshot) => Promise<T>): Promise<T>;
  write<T>(callback: (transaction: Transaction) => Promise<T>): Promise<T>;
}

export async function authenticate(store: Store, authorization: string | null): Promise<Access> {
  const key = /^Bearer +(\S+)$/i.exec(authorization ?? '')?.[1] ?? '';
  const credential_id = getCredentialId(key);
  const storedKey = credential_id ? await store.findKey(credential_id) : undefined;
  if (!isActive(storedKey) || storedKey.hash !== (await sha256(key))) {
    throw createUnauthenticatedError();
  }

  // Each transaction checks the key again, so that none runs after an acknowledged revocation.
  const withKeyCheck =
    <Session extends Snapshot, T>(callback: (session: Session) => Promise<T>) =>
    async (session: Session): Promise<T> => {
      assertActive(await session.getKey(storedKey.credential_id));
      return callback(session);
    };

  const { workspace_id, actor, scope } = storedKey;
  return {
    principal: { workspace_id, actor, scope, credential_id: storedKey.credential_id },
    async assertKeyActive() {
      assertActive(await store.findKey(storedKey.credential_id));
    },
    read: (callback) => store.read(workspace_id, withKeyCheck(callback)),
    write: (callback) => store.write(workspace_id, withKeyCheck(callback)),
  };
}

export function isActive(key: StoredKey | undefined): key is StoredKey {
  return key?.revoked_at === null;
}

function assertActive(key: StoredKey | undefined): void {
  if (!isActive(key)) throw createUnauthenticatedError();
}

function createUnauthenticatedError(): DeskError {
  return new DeskError('unauthenticated', 'The key is missing, unknown or revoked.');
}

/** Stores a key, by default a new one. Its secret is random, so a fast hash is sufficient. */
export async function issueKey(
  transaction: Transaction,
  { actor, scope }: { actor: string; scope: Scope },
  { key, credential_id } = generateKey(),
): Promise<RouteResponse<'createKey'>> {
  const created_at = new Date().toISOString();
  const storedKey = { credential_id, actor, scope, created_at, revoked_at: null };
  if (await transaction.addKey({ ...storedKey, hash: await sha256(key) })) {
    return { key, credential_id };
  }
  throw new DeskError('request_conflict', 'A key with this credential id exists already.');
}
