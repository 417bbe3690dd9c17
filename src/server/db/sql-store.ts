import type { Database, RunSql, Tables } from './database.ts';
import { migrate } from './schema.ts';
import { prepareStatements, type Statements } from './statements.ts';
import type { Store, StoredWorkspace, Transaction } from './store.ts';

const UNBOUNDED = Number.MAX_SAFE_INTEGER;
/** No key starts with a space, so this prefix excludes nothing. */
const NO_PREFIX = ' ';

export async function createSqlStore(database: Database): Promise<Store> {
  await migrate(database).catch(async (error: unknown) => {
    await database.close();
    throw error;
  });
  const sql = prepareStatements(database);
  return {
    listWorkspaces: async () => (await sql.listWorkspaces(database.run, {})).map(toWorkspace),
    findKey: async (credential_id) => (await sql.findKey(database.run, { credential_id }))[0],
    read: (id, callback) => database.read((run) => callback(createTransaction(id, sql, run))),
    async write(id, callback) {
      let isDeleted = false;
      const onDelete = () => void (isDeleted = true);
      const result = await database.write(id, (run) =>
        callback(createTransaction(id, sql, run, onDelete)),
      );
      if (isDeleted) await database.purgeDeletedRows?.();
      return result;
    },
    withImportLock: database.withImportLock,
    ifNoImportRuns: database.ifNoImportRuns,
    onChange: database.onChange,
    close: database.close,
  };
}

function toWorkspace(row: Tables['workspaces']): StoredWorkspace {
  return { ...row, sample: row.sample === 1 };
}

function createTransaction(
  workspace_id: string,
  sql: Statements,
  run: RunSql,
  onDelete?: () => void,
): Transaction {
  return {
    getWorkspace: async () => (await sql.getWorkspace(run, { workspace_id })).map(toWorkspace)[0],
    getKey: async (credential_id) =>
      (await sql.findKey(run, { credential_id })).find((key) => key.workspace_id === workspace_id),
    listKeys: () => sql.listKeys(run, { workspace_id }),
    listEvents: (after, limit) => sql.listEvents(run, { workspace_id, after, limit }),
    findEventByRequest: async (actor, request_id) =>
      (await sql.findEventByRequest(run, { workspace_id, actor, request_id }))[0],
    listHistory: ({ key, before = UNBOUNDED, revision = UNBOUNDED, limit }) =>
      sql.listHistory(run, { workspace_id, key, before, revision, limit }),
    listRecords: ({ prefix = '', exclude_prefix, before = UNBOUNDED, limit, search }) => {
      exclude_prefix ||= NO_PREFIX;
      const query = { workspace_id, prefix, exclude_prefix, before, limit };
      return search ? sql.searchRecords(run, { ...query, ...search }) : sql.listRecords(run, query);
    },
    getRecords: (list) => sql.getRecords(run, { workspace_id, list }),
    async getValues(list) {
      const rows = await sql.getValues(run, { workspace_id, list });
      return new Map(rows.map(({ sequence, value }) => [sequence, value]));
    },

    async createWorkspace({ name, sample, created_at }) {
      await sql.createWorkspace(run, { workspace_id, name, sample: Number(sample), created_at });
    },
    async deleteWorkspace() {
      await sql.deleteWorkspace(run, { workspace_id });
      onDelete?.();
    },
    addKey: async (key) => (await sql.addKey(run, { ...key, workspace_id })).length > 0,
    async revokeKey(credential_id, revoked_at) {
      await sql.revokeKey(run, { workspace_id, credential_id, revoked_at });
    },
    async appendEvent(event, value) {
      const [counter] = await sql.incrementWatermark(run, { workspace_id });
      if (!counter) throw new Error(`Workspace ${workspace_id} does not exist.`);
      const row = { workspace_id, sequence: counter.watermark, value, ...event };
      await sql.addEvent(run, row);
      await sql.setRecord(run, row);
      return row.sequence;
    },
  };
}
