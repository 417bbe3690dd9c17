import { sql, type Compilable } from 'kysely';
import type { Database, RunSql, Tables } from './database.ts';
import type { HistoryQuery, RecordQuery } from './store.ts';

/** Every parameter that a statement can take, by name. */
type NamedParameters = Tables['workspaces'] &
  Tables['keys'] &
  Tables['events'] &
  Required<RecordQuery & HistoryQuery> & { after: number; text: string; list: unknown[] };

type Statement<Row> = (run: RunSql, values: Partial<NamedParameters>) => Promise<Row[]>;

/** `$.name` is a placeholder, which is bound to `values.name` each time the statement runs. */
const $ = new Proxy({} as NamedParameters, { get: (_, name: string) => Symbol(name) });

/** Compiles `query` once, because Kysely takes longer to build it than SQLite takes to run it. */
function prepare<Row>(query: Compilable<Row>): Statement<Row> {
  const { sql, parameters } = query.compile();
  return (run, values) => {
    const bindParameter = (parameter: unknown) =>
      typeof parameter === 'symbol'
        ? values[parameter.description as keyof NamedParameters]
        : parameter;
    return run(sql, parameters.map(bindParameter)) as Promise<Row[]>;
  };
}

const REVISION_COLUMNS = ['key', 'revision', 'sequence', 'actor', 'at', 'bytes'] as const;
const KEY_COLUMNS = ['workspace_id', 'credential_id', 'actor', 'scope', 'hash'] as const;

// LIKE is unsuitable, because it ignores case in SQLite and treats `_` as a wildcard.
const startsWith = (prefix: string) => sql<boolean>`substr(key, 1, length(${prefix})) = ${prefix}`;

// oxlint-disable-next-line typescript/explicit-module-boundary-types -- rows are inferred
export function prepareStatements({ builder: db, isOneOf, contains }: Database) {
  const { workspace_id, key, revision, sequence, actor, at, bytes, created_at } = $;
  const inWorkspace = ['workspace_id', '=', workspace_id] as const;
  const revisionColumns = { revision, sequence, actor, at, bytes };

  const workspaces = db.selectFrom('workspaces').selectAll();
  const keys = db.selectFrom('keys').select([...KEY_COLUMNS, 'created_at', 'revoked_at']);
  const events = db.selectFrom('events').where(...inWorkspace);
  const eventsWithoutValues = events.select([...REVISION_COLUMNS, 'request_id']);
  const records = db
    .selectFrom('records')
    .where(...inWorkspace)
    .select([...REVISION_COLUMNS, 'created_by']);
  const recordPage = records
    .where('sequence', '<', $.before)
    .where(startsWith($.prefix))
    .where(({ not }) => not(startsWith($.exclude_prefix)))
    .orderBy('sequence', 'desc')
    .limit($.limit);
  const nextPosition = db
    .selectFrom('keys')
    .where(...inWorkspace)
    .select(sql<number>`coalesce(max(position), 0) + 1`.as('next'));

  return {
    listWorkspaces: prepare(workspaces.orderBy('created_at').orderBy('workspace_id')),
    getWorkspace: prepare(workspaces.where(...inWorkspace)),
    findKey: prepare(keys.where('credential_id', '=', $.credential_id)),
    listKeys: prepare(keys.where(...inWorkspace).orderBy('position')),
    listEvents: prepare(
      eventsWithoutValues.where('sequence', '>', $.after).orderBy('sequence').limit($.limit),
    ),
    findEventByRequest: prepare(
      eventsWithoutValues.where('actor', '=', actor).where('request_id', '=', $.request_id),
    ),
    listHistory: prepare(
      eventsWithoutValues
        .where('key', '=', key)
        .where('revision', '<=', revision)
        .where('sequence', '<', $.before)
        .orderBy('revision', 'desc')
        .limit($.limit),
    ),
    listRecords: prepare(recordPage),
    searchRecords: prepare(
      recordPage
        .where('sequence', '>', $.after)
        .where(({ exists, ref }) =>
          exists(
            events
              .select('sequence')
              .where('sequence', '=', ref('records.sequence'))
              .where(contains('value', $.text)),
          ),
        ),
    ),
    getRecords: prepare(records.where(isOneOf('key', $.list))),
    getValues: prepare(events.select(['sequence', 'value']).where(isOneOf('sequence', $.list))),

    createWorkspace: prepare(
      db
        .insertInto('workspaces')
        .values({ workspace_id, name: $.name, sample: $.sample, created_at, watermark: 0 }),
    ),
    deleteWorkspace: prepare(db.deleteFrom('workspaces').where(...inWorkspace)),
    addKey: prepare(
      db
        .insertInto('keys')
        .values({
          workspace_id,
          position: nextPosition,
          credential_id: $.credential_id,
          actor,
          scope: $.scope,
          hash: $.hash,
          created_at,
        })
        .onConflict((conflict) => conflict.column('credential_id').doNothing())
        .returning('credential_id'),
    ),
    revokeKey: prepare(
      db
        .updateTable('keys')
        .set({ revoked_at: $.revoked_at })
        .where(...inWorkspace)
        .where('credential_id', '=', $.credential_id),
    ),
    // Unlike a SQL SEQUENCE, this counter rolls back with its transaction and so leaves no gap.
    incrementWatermark: prepare(
      db
        .updateTable('workspaces')
        .set({ watermark: sql`watermark + 1` })
        .where(...inWorkspace)
        .returning('watermark'),
    ),
    addEvent: prepare(
      db.insertInto('events').values({
        workspace_id,
        key,
        ...revisionColumns,
        request_id: $.request_id,
        value: $.value,
      }),
    ),
    setRecord: prepare(
      db
        .insertInto('records')
        .values({ workspace_id, key, ...revisionColumns, created_by: actor })
        .onConflict((conflict) =>
          conflict.columns(['workspace_id', 'key']).doUpdateSet(revisionColumns),
        ),
    ),
  };
}

export type Statements = ReturnType<typeof prepareStatements>;
