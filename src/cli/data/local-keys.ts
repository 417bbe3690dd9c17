/** The owner keys that are stored in the data directory for the user who runs the server. */
import { existsSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { toDeskError } from '#/core/utils/errors.ts';
import { listStoredKeys, readKeyFile, writeKeyFile } from '#/node/key-file.ts';
import { readServerUrl } from '#/node/server-url.ts';
import { authenticate } from '#/server/access.ts';
import type { StoredWorkspace } from '#/server/db/store.ts';
import { createWorkspace, listWorkspaces, recoverWorkspace } from '#/server/workspaces.ts';
import { DATABASE_URL, getOwnerName, type DataContext } from './data-context.ts';

export interface LocalKey {
  key: string;
  workspace: StoredWorkspace;
}

export function getKeyFilePath({ directory }: DataContext, sample: boolean): string {
  return sample ? directory.sampleKeyFile : directory.keyFile;
}

/** Returns undefined if the key file is missing or contains no valid key. */
export async function readLocalKey(
  data: DataContext,
  sample: boolean,
): Promise<LocalKey | undefined> {
  const keys = await readKeyFile(getKeyFilePath(data, sample)).then(listStoredKeys, () => []);
  // After an interrupted or abandoned rotation, the active key may be a candidate.
  for (const key of keys) {
    try {
      const { read } = await authenticate(data.store, `Bearer ${key}`);
      const workspace = await read((snapshot) => snapshot.getWorkspace());
      return workspace && { key, workspace };
    } catch (error) {
      if (toDeskError(error).code === 'internal') throw error;
    }
  }
  return undefined;
}

/** Renames an existing key file, because its key may be valid for another database. */
export async function saveLocalKey(data: DataContext, sample: boolean, key: string): Promise<void> {
  const file = getKeyFilePath(data, sample);
  if (existsSync(file)) await rename(file, `${file}.${Date.now()}.old`);
  await writeKeyFile(file, { key });
}

/**
 * A server on PostgreSQL may get a new data directory at each start, so an empty directory does not
 * indicate a first start there.
 */
export async function createFirstWorkspaces(
  data: DataContext,
  includeSample: boolean,
): Promise<void> {
  const { directory, store } = data;
  const existing = await listWorkspaces(store);
  const isFirstStart =
    !DATABASE_URL && !existsSync(directory.keyFile) && !(await readServerUrl(directory));

  const oldest = existing.find(({ sample }) => !sample);
  if (!oldest && !(await readLocalKey(data, false))) {
    const { key } = await createWorkspace(store, { name: 'My workspace', actor: getOwnerName({}) });
    await saveLocalKey(data, false, key);
  } else if (oldest && isFirstStart) {
    // The database was restored or copied into this directory without a key file.
    const { key } = await recoverWorkspace(store, oldest.workspace_id, getOwnerName({}));
    await saveLocalKey(data, false, key);
  }
  if (includeSample && !existing.some(({ sample }) => sample)) {
    const { SAMPLE_NAME, SAMPLE_OWNER, buildSampleJournal } =
      await import('#/mocks/sample/journal.ts');
    const journal = buildSampleJournal(new Date());
    const sample = { name: SAMPLE_NAME, actor: SAMPLE_OWNER, sample: true, journal };
    await saveLocalKey(data, true, (await createWorkspace(store, sample)).key);
  }
}
