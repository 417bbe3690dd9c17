import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Store } from './store.ts';

/**
 * Records revocations outside the database and reapplies them now, so that restoring a backup
 * reactivates no key. There is one file per key, because copying a data directory back would
 * overwrite a single log with its older version.
 */
export async function withRevocationLog(store: Store, dataDirectory: string): Promise<Store> {
  const directory = join(dataDirectory, 'revoked-keys');

  async function logRevocation(credentialId: string, revokedAt: string): Promise<void> {
    try {
      await mkdir(directory, { recursive: true, mode: 0o700 });
      await writeFile(join(directory, credentialId), revokedAt, { mode: 0o600, flush: true });
    } catch {
      // The revocation is committed, so it must be acknowledged. The next start logs it.
    }
  }

  const loggedIds = new Set(await readdir(directory).catch(() => []));
  for (const { workspace_id } of await store.listWorkspaces()) {
    const keys = await store.read(workspace_id, (snapshot) => snapshot.listKeys());
    for (const { credential_id, revoked_at } of keys) {
      const isLogged = loggedIds.has(credential_id);
      if (revoked_at && !isLogged) await logRevocation(credential_id, revoked_at);
      if (revoked_at || !isLogged) continue;
      const loggedAt = await readFile(join(directory, credential_id), 'utf8');
      const revokedAt = loggedAt || new Date().toISOString();
      await store.write(workspace_id, (transaction) =>
        transaction.revokeKey(credential_id, revokedAt),
      );
    }
  }

  return {
    ...store,
    async write(workspaceId, callback) {
      const revocations: [credentialId: string, revokedAt: string][] = [];
      const result = await store.write(workspaceId, (transaction) =>
        callback({
          ...transaction,
          revokeKey(...revocation) {
            revocations.push(revocation);
            return transaction.revokeKey(...revocation);
          },
        }),
      );
      for (const revocation of revocations) await logRevocation(...revocation);
      return result;
    },
  };
}
