import type { ColumnDefinitionBuilder, Compilable, Kysely } from 'kysely';
import { DeskError } from '#/core/utils/errors.ts';
import type { Database, RunSql, Tables } from './database.ts';

const notNull = (column: ColumnDefinitionBuilder) => column.notNull();

/** Migration n upgrades version n to n + 1. Never edit a released migration. */
const MIGRATIONS: ((db: Kysely<Tables>) => Compilable[])[] = [
  ({ schema }) => {
    const createWorkspaceTable = (table: string) =>
      schema
        .createTable(table)
        .addColumn('workspace_id', 'text', (column) =>
          column.notNull().references('workspaces.workspace_id').onDelete('cascade'),
        );
    const createRevisionTable = (table: string) =>
      createWorkspaceTable(table)
        .addColumn('sequence', 'bigint', notNull)
        .addColumn('key', 'text', notNull)
        .addColumn('revision', 'bigint', notNull)
        .addColumn('actor', 'text', notNull)
        .addColumn('at', 'text')
        .addColumn('bytes', 'integer', notNull);
    return [
      schema
        .createTable('workspaces')
        .addColumn('workspace_id', 'text', (column) => column.notNull().primaryKey())
        .addColumn('name', 'text', notNull)
        .addColumn('sample', 'integer', notNull)
        .addColumn('created_at', 'text', notNull)
        .addColumn('watermark', 'bigint', notNull),
      createWorkspaceTable('keys')
        .addColumn('position', 'integer', notNull)
        .addColumn('credential_id', 'text', (column) => column.notNull().primaryKey())
        .addColumn('actor', 'text', notNull)
        .addColumn('scope', 'text', notNull)
        .addColumn('hash', 'text', notNull)
        .addColumn('created_at', 'text', notNull)
        .addColumn('revoked_at', 'text')
        .addUniqueConstraint('keys_in_order', ['workspace_id', 'position']),
      createRevisionTable('events')
        .addColumn('request_id', 'text', notNull)
        // `value` is last, so that SQLite can read the other columns without loading it.
        .addColumn('value', 'text', notNull)
        .addPrimaryKeyConstraint('events_in_order', ['workspace_id', 'sequence'])
        .addUniqueConstraint('events_by_request', ['workspace_id', 'actor', 'request_id'])
        .addUniqueConstraint('events_by_revision', ['workspace_id', 'key', 'revision']),
      createRevisionTable('records')
        .addColumn('created_by', 'text', notNull)
        .addPrimaryKeyConstraint('records_by_key', ['workspace_id', 'key']),
      schema
        .createIndex('records_in_order')
        .on('records')
        .columns(['workspace_id', 'sequence', 'key']),
    ];
  },
];

/** Applies pending migrations in one transaction. Rejects a newer schema without modifying it. */
export async function migrate({ builder, read, write }: Database): Promise<void> {
  const readVersion = async (run: RunSql): Promise<number> => {
    const applied = await execute(run, builder.selectFrom('schema_versions').selectAll());
    return Math.max(0, ...applied.map(({ version }) => version));
  };
  // Reading the version first lets an up-to-date database open while it is not writable.
  if ((await read(readVersion).catch(() => 0)) === MIGRATIONS.length) return;

  await write('schema', async (run) => {
    const createVersionTable = builder.schema
      .createTable('schema_versions')
      .addColumn('version', 'integer');
    await execute(run, createVersionTable.ifNotExists());
    let version = await readVersion(run);
    if (version > MIGRATIONS.length) {
      const formats = `format ${version}; this one reads up to ${MIGRATIONS.length}`;
      const message = `A newer Handoff Desk wrote this database (${formats}). Upgrade to open it.`;
      throw new DeskError('misconfigured', message);
    }
    for (const migration of MIGRATIONS.slice(version)) {
      for (const step of migration(builder)) await execute(run, step);
      await execute(run, builder.insertInto('schema_versions').values({ version: ++version }));
    }
  });
}

function execute<Row>(run: RunSql, query: Compilable<Row>): Promise<Row[]> {
  const { sql, parameters } = query.compile();
  return run(sql, parameters) as Promise<Row[]>;
}
