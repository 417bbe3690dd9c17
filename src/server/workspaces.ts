/** Administrative operations, which access the store directly and require no key. */
import { z } from 'zod';
import { generateRandomHex } from '#/core/api/ids.ts';
import { nameSchema } from '#/core/api/record.ts';
import { commandSchema, type JournalEvent } from '#/core/api/wire.ts';
import { DeskError, parseInput } from '#/core/utils/errors.ts';
import { issueKey } from './access.ts';
import type { Store, StoredWorkspace, Transaction } from './db/store.ts';
import { applyCommand, getWatermark } from './journal.ts';
import { isServiceError } from './response.ts';

export interface NewWorkspace {
  name: string;
  /** The actor of the first owner key. */
  actor: string;
  sample?: boolean;
  /** Events to import, with their sequences, actors and timestamps preserved. */
  journal?: Iterable<JournalEvent> | AsyncIterable<JournalEvent>;
}

export interface OwnerKey {
  workspace_id: string;
  key: string;
}

const ownerSchema = z.object({ actor: nameSchema });
const newWorkspaceSchema = ownerSchema.extend({
  name: z
    .string()
    .trim()
    .regex(/^[^\p{Cc}\p{Cs}]{1,200}$/u, 'Use 1 to 200 characters, on one line'),
});
const provenanceSchema = ownerSchema.extend({ at: z.iso.datetime({ offset: true }).optional() });

/** Limits each import transaction, so that it blocks a server on the same database only briefly. */
const MAX_CHUNK = { events: 500, characters: 4_000_000 };

/** Creates the owner key last, so that an incomplete import is inaccessible and can be deleted. */
export async function createWorkspace(store: Store, options: NewWorkspace): Promise<OwnerKey> {
  const { name, actor } = parseInput(newWorkspaceSchema, options);
  const { sample = false, journal } = options;
  const workspace_id = `ws-${generateRandomHex(8)}`;
  const write = <T>(callback: (transaction: Transaction) => Promise<T>) =>
    store.write(workspace_id, callback);

  const created_at = new Date().toISOString();
  const insertWorkspace = (transaction: Transaction) =>
    transaction.createWorkspace({ name, sample, created_at });
  const issueOwnerKey = async (transaction: Transaction): Promise<OwnerKey> => {
    const { key } = await issueKey(transaction, { actor, scope: 'owner' });
    return { workspace_id, key };
  };
  if (!journal) {
    return write((transaction) =>
      insertWorkspace(transaction).then(() => issueOwnerKey(transaction)),
    );
  }

  return store.withImportLock(async () => {
    await write(insertWorkspace);
    try {
      for await (const events of splitIntoChunks(journal))
        await write((transaction) => importEvents(transaction, events));
      return await write(issueOwnerKey);
    } catch (error) {
      await write((transaction) => transaction.deleteWorkspace()).catch(() => undefined);
      throw error;
    }
  });
}

/** Deletes the rows of imports whose process was killed. */
export async function deleteAbandonedImports(store: Store): Promise<void> {
  if ((await filterWorkspaces(store, { hasKeys: false })).length === 0) return;
  const abandoned = await store.ifNoImportRuns(() => filterWorkspaces(store, { hasKeys: false }));
  for (const { workspace_id } of abandoned ?? []) {
    await store.write(workspace_id, async (transaction) => {
      // An import whose lock connection dropped may have completed in the meantime.
      if ((await transaction.listKeys()).length === 0) await transaction.deleteWorkspace();
    });
  }
}

async function* splitIntoChunks(journal: NonNullable<NewWorkspace['journal']>) {
  let chunk: JournalEvent[] = [];
  let characters = 0;
  for await (const event of journal) {
    chunk.push(event);
    characters += JSON.stringify(event).length;
    if (chunk.length < MAX_CHUNK.events && characters < MAX_CHUNK.characters) continue;
    yield chunk;
    [chunk, characters] = [[], 0];
  }
  if (chunk.length > 0) yield chunk;
}

/** Applies each event as a command, so that an import cannot store what the API would reject. */
async function importEvents(transaction: Transaction, events: JournalEvent[]): Promise<void> {
  let expectedSequence = await getWatermark(transaction);
  for (const { sequence, request_id, record, ...provenance } of events) {
    try {
      if (sequence !== ++expectedSequence) {
        throw new DeskError('invalid_request', `It is missing: the next event is ${sequence}.`);
      }
      const { key, value, revision } = record;
      const fields = { key, value, request_id, expected_revision: revision - 1 };
      const command = parseInput(commandSchema, fields);
      const { actor, at = null } = parseInput(provenanceSchema, provenance);
      const { replayed } = await applyCommand(transaction, command, { actor, at });
      if (replayed) throw new DeskError('request_conflict', 'It duplicates an earlier event.');
    } catch (error) {
      if (!isServiceError(error)) throw error;
      throw new DeskError(
        error.code,
        `Event ${expectedSequence} cannot be imported. ${error.message}`,
      );
    }
  }
}

/** Omits running and killed imports, which are the workspaces without a key. */
export function listWorkspaces(store: Store): Promise<StoredWorkspace[]> {
  return filterWorkspaces(store, { hasKeys: true });
}

async function filterWorkspaces(
  store: Store,
  { hasKeys }: { hasKeys: boolean },
): Promise<StoredWorkspace[]> {
  const matches = [];
  for (const workspace of await store.listWorkspaces()) {
    const keys = await store.read(workspace.workspace_id, (snapshot) => snapshot.listKeys());
    if (keys.length > 0 === hasKeys) matches.push(workspace);
  }
  return matches;
}

export async function findWorkspace(store: Store, id: string): Promise<StoredWorkspace> {
  const workspace = (await listWorkspaces(store)).find(({ workspace_id }) => workspace_id === id);
  if (workspace) return workspace;
  throw new DeskError('not_found', 'No workspace has this id. `workspace list` shows the ids.');
}

/** Adds an owner key, without changing the existing keys. */
export async function recoverWorkspace(store: Store, id: string, actor: string): Promise<OwnerKey> {
  const owner = { ...parseInput(ownerSchema, { actor }), scope: 'owner' } as const;
  const { workspace_id } = await findWorkspace(store, id);
  const { key } = await store.write(workspace_id, (transaction) => issueKey(transaction, owner));
  return { workspace_id, key };
}
