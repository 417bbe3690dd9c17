import { Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { delay } from '#/core/utils/delay.ts';
import type { Database, RunSql } from './database.ts';
import type { ChangeListener } from './store.ts';

const CHANNEL = 'handoff_desk';
/** The two-key form cannot collide with a workspace's lock. */
const IMPORT_LOCK = `hashtext('${CHANNEL}'), 1`;
/** With `off`, a crash loses acknowledged commits. Every other setting flushes, so it is kept. */
const REQUIRE_FLUSH = `case current_setting('synchronous_commit')
  when 'off' then set_config('synchronous_commit', 'on', true) end`;
const RECONNECT_DELAY_MS = 1000;

// A connection error also rejects the query in progress, which reports it.
const ignoreError = (): void => undefined;

export function openPostgres(connectionString: string): Database {
  const types = new pg.TypeOverrides();
  types.setTypeParser(pg.types.builtins.INT8, Number);
  const config: pg.ClientConfig = {
    connectionString,
    types,
    application_name: 'handoff-desk',
    keepAlive: true,
    keepAliveInitialDelayMillis: 10_000,
    connectionTimeoutMillis: 5000,
    query_timeout: 30_000,
    // This releases the workspace lock of a server that hangs during a write.
    idle_in_transaction_session_timeout: 10_000,
  };
  const pool = new pg.Pool(config).on('error', ignoreError);
  pool.on('connect', (client) => client.on('error', ignoreError));
  const closeController = new AbortController();
  const listeners: ChangeListener[] = [];
  const notifyListeners: ChangeListener = (lock) => listeners.forEach((listener) => listener(lock));

  const createRunner =
    (client: pg.Pool | pg.ClientBase): RunSql =>
    async (text, parameters = []) =>
      (await client.query(text, [...parameters])).rows;

  async function runTransaction<T>(
    beginSql: string,
    callback: (run: RunSql) => Promise<T>,
  ): Promise<T> {
    const client = await pool.connect();
    const run = createRunner(client);
    let isBroken = false;
    try {
      await run(beginSql);
      const result = await callback(run);
      await run('commit');
      return result;
    } catch (error) {
      await run('rollback').catch(() => (isBroken = true));
      throw error;
    } finally {
      client.release(isBroken);
    }
  }

  /** Uses a dedicated connection, because closing it releases the session's advisory locks. */
  async function withSession<T>(callback: (run: RunSql) => Promise<T>): Promise<T> {
    const client = new pg.Client(config).on('error', ignoreError);
    await client.connect();
    return callback(createRunner(client)).finally(() => client.end());
  }

  return {
    builder: new Kysely({ dialect: new PostgresDialect({ pool }) }),
    isOneOf: (column, list) => sql`${sql.ref(column)} = any(${list})`,
    contains: (column, text) => sql`strpos(${sql.ref(column)}, ${text}) > 0`,
    run: createRunner(pool),
    read: (callback) => runTransaction('begin isolation level repeatable read read only', callback),
    write: (lock, callback) =>
      runTransaction('begin isolation level read committed', async (run) => {
        // The lock is held until commit, so sequences commit in order. NOTIFY is sent on commit.
        const lockAndNotify = 'select pg_advisory_xact_lock(hashtext($1)), pg_notify($2, $1)';
        await run(`${lockAndNotify}, ${REQUIRE_FLUSH}`, [lock, CHANNEL]);
        return callback(run);
      }),
    withImportLock: (callback) =>
      withSession(async (run) => {
        await run(`select pg_advisory_lock_shared(${IMPORT_LOCK})`);
        return callback();
      }),
    ifNoImportRuns: (callback) =>
      withSession(async (run) => {
        const acquired = await run(`select 1 where pg_try_advisory_lock(${IMPORT_LOCK})`);
        return acquired.length > 0 ? callback() : undefined;
      }),
    onChange(listener) {
      if (listeners.push(listener) === 1) {
        void listenForChanges(config, notifyListeners, closeController.signal);
      }
    },
    async close() {
      closeController.abort();
      await pool.end();
    },
  };
}

/** Listens and reconnects until `signal` aborts. A reconnect counts as a change to everything. */
async function listenForChanges(
  config: pg.ClientConfig,
  listener: ChangeListener,
  signal: AbortSignal,
) {
  while (!signal.aborted) {
    const client = new pg.Client(config).on('notification', ({ payload }) => listener(payload));
    const disconnect = () => void client.end();
    const disconnected = new Promise((resolve) =>
      client.on('error', resolve).on('end', () => resolve(0)),
    );
    try {
      await client.connect();
      signal.throwIfAborted();
      signal.addEventListener('abort', disconnect);
      await client.query(`listen ${CHANNEL}`);
      listener();
      await disconnected;
    } catch {
      // The loop reconnects after the delay.
    }
    signal.removeEventListener('abort', disconnect);
    disconnect();
    await delay(RECONNECT_DELAY_MS, signal).catch(ignoreError);
  }
}
