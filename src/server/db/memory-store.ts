import pLimit from 'p-limit';
import type {
  ChangeListener,
  Store,
  StoredEvent,
  StoredKey,
  StoredWorkspace,
  Transaction,
} from './store.ts';

type Entry = StoredEvent & { value: string };

/** A workspace as plain JSON, which the demo persists across reloads. */
export interface SerializedWorkspace {
  workspace: StoredWorkspace;
  keys: StoredKey[];
  journal: Entry[];
}

export interface MemoryStore extends Store {
  serialize(): SerializedWorkspace[];
}

/** The journal is append-only, so a transaction is rolled back by truncating it. */
class Journal {
  readonly entries: Entry[] = [];
  readonly byKey = new Map<string, Entry[]>();
  readonly byRequest = new Map<string, Entry>();

  constructor(entries: Entry[] = []) {
    for (const entry of entries) this.append(entry);
  }

  append(entry: Entry): void {
    const revisions = this.byKey.get(entry.key) ?? [];
    revisions.push(entry);
    this.entries.push(entry);
    this.byKey.set(entry.key, revisions);
    this.byRequest.set(`${entry.actor} ${entry.request_id}`, entry);
  }

  truncate(length: number): void {
    for (const entry of this.entries.splice(length)) {
      this.byKey.get(entry.key)?.pop();
      this.byRequest.delete(`${entry.actor} ${entry.request_id}`);
    }
  }
}

interface WorkspaceState {
  workspace?: StoredWorkspace;
  keys: StoredKey[];
  journal: Journal;
}

export function createMemoryStore(workspaces: SerializedWorkspace[] = []): MemoryStore {
  const states = new Map<string, WorkspaceState>();
  for (const { workspace, keys, journal } of workspaces) {
    states.set(workspace.workspace_id, { workspace, keys, journal: new Journal(journal) });
  }
  const listeners: ChangeListener[] = [];
  const runExclusive = pLimit(1);
  let importCount = 0;

  const findKey: Store['findKey'] = async (id) =>
    [...states.values()].flatMap(({ keys }) => keys).find((key) => key.credential_id === id);
  const createDraft = (id: string): WorkspaceState => ({
    keys: [],
    journal: new Journal(),
    ...states.get(id),
  });

  return {
    findKey,
    listWorkspaces: async () => [...states.values()].flatMap(({ workspace }) => workspace ?? []),
    read: (id, callback) =>
      runExclusive(() => callback(createTransaction(id, createDraft(id), findKey))),
    write: (id, callback) =>
      runExclusive(async () => {
        const draft = createDraft(id);
        const { length } = draft.journal.entries;
        const result = await callback(createTransaction(id, draft, findKey)).catch(
          (error: unknown) => {
            draft.journal.truncate(length);
            throw error;
          },
        );
        if (draft.workspace) states.set(id, draft);
        else states.delete(id);
        for (const listener of listeners) listener(id);
        return result;
      }),
    withImportLock(callback) {
      importCount++;
      return callback().finally(() => importCount--);
    },
    ifNoImportRuns: async (callback) => (importCount === 0 ? callback() : undefined),
    onChange: (listener) => void listeners.push(listener),
    close: async () => undefined,
    serialize: () =>
      [...states.values()].flatMap(({ workspace, keys, journal }) =>
        workspace
          ? { workspace, keys, journal: journal.entries.slice(0, workspace.watermark) }
          : [],
      ),
  };
}

function createTransaction(
  workspace_id: string,
  state: WorkspaceState,
  findKey: Store['findKey'],
): Transaction {
  const { entries, byKey, byRequest } = state.journal;
  const getRevisions = (key: string): Entry[] => byKey.get(key) ?? [];
  const toRecord = (entry: Entry) => ({
    ...entry,
    created_by: (getRevisions(entry.key)[0] ?? entry).actor,
  });
  const getKey = (id: string) => state.keys.find((key) => key.credential_id === id);

  return {
    getWorkspace: async () => state.workspace,
    getKey: async (id) => getKey(id),
    listKeys: async () => state.keys,
    listEvents: async (after, limit) => entries.slice(after, after + limit),
    findEventByRequest: async (actor, request_id) => byRequest.get(`${actor} ${request_id}`),
    listHistory: async ({ key, before = Infinity, revision = Infinity, limit }) =>
      getRevisions(key)
        .filter((entry) => entry.sequence < before && entry.revision <= revision)
        .slice(-limit)
        .reverse(),
    listRecords: async ({ prefix = '', exclude_prefix, before = Infinity, limit, search }) =>
      entries
        .filter(({ key }) => key.startsWith(prefix))
        .filter(({ key }) => !exclude_prefix || !key.startsWith(exclude_prefix))
        .filter((entry) => entry.sequence < before && entry === getRevisions(entry.key).at(-1))
        .filter(({ sequence }) => sequence > (search?.after ?? 0))
        .filter(({ value }) => !search || value.includes(search.text))
        .slice(-limit)
        .reverse()
        .map(toRecord),
    getRecords: async (keys) => keys.flatMap((key) => getRevisions(key).slice(-1)).map(toRecord),
    getValues: async (sequences) =>
      new Map(sequences.map((sequence) => [sequence, (entries[sequence - 1] as Entry).value])),

    async createWorkspace(workspace) {
      state.workspace = { ...workspace, workspace_id, watermark: 0 };
    },
    async deleteWorkspace() {
      state.workspace = undefined;
    },
    async addKey(key) {
      if (getKey(key.credential_id) ?? (await findKey(key.credential_id))) return false;
      state.keys = [...state.keys, { ...key, workspace_id }];
      return true;
    },
    async revokeKey(id, revoked_at) {
      state.keys = state.keys.map((key) =>
        key.credential_id === id ? { ...key, revoked_at } : key,
      );
    },
    async appendEvent(event, value) {
      const sequence = entries.length + 1;
      state.journal.append({ ...event, sequence, value });
      state.workspace &&= { ...state.workspace, watermark: sequence };
      return sequence;
    },
  };
}
