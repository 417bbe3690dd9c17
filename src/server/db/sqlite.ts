import { writeFile } from 'node:fs/promises';
import { DatabaseSync, type SQLInputValue, type StatementSync } from 'node:sqlite';
import { setImmediate } from 'node:timers/promises';
import {
  DummyDriver,
  Kysely,
  sql,
  SqliteAdapter,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type Dialect,
} from 'kysely';
import pLimit from 'p-limit';
import type { Database, RunSql } from './database.ts';
import {
  assertSafeToOpen,
  BUSY_TIMEOUT_MS,
  clearMarkers,
  isCorruptionError,
  markClosed,
} from './sqlite-integrity.ts';
import type { ChangeListener } from './store.ts';

const POLL_INTERVAL_MS = 1000;

/** Kysely only compiles SQL here, and `run` executes it, so the dialect needs no driver. */
const COMPILE_ONLY_DIALECT: Dialect = {
  createAdapter: () => new SqliteAdapter(),
  createDriver: () => new DummyDriver(),
  createIntrospector: (db) => new SqliteIntrospector(db),
  createQueryCompiler: () => new SqliteQueryCompiler(),
};

export async function openSqlite(path: string): Promise<Database> {
  assertSafeToOpen(path);
  await createPrivateFile(path);
  const db = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS });
  db.exec('pragma journal_mode = WAL');
  // NORMAL can lose the latest commits on power failure, and macOS also needs `fullfsync`.
  db.exec('pragma synchronous = FULL');
  db.exec('pragma fullfsync = ON');
  // Otherwise a deleted workspace's text would stay in the file's free pages.
  db.exec('pragma secure_delete = ON');
  // Fewer, larger checkpoints write each busy index page once instead of many times.
  db.exec('pragma wal_autocheckpoint = 10000');

  const statements = new Map<string, StatementSync>();
  // Once set, every statement fails with it, so that writes stop and /healthz reports it.
  let corruptionError: unknown;
  const run: RunSql = async (text, parameters = []) => {
    if (corruptionError) throw corruptionError;
    try {
      const statement = statements.getOrInsertComputed(text, () => db.prepare(text));
      return statement.all(...parameters.map(toSqlValue));
    } catch (error) {
      if (isCorruptionError(error)) {
        corruptionError = error;
        clearMarkers(path);
      }
      throw error;
    }
  };

  // There is one connection, so transactions must be serialized.
  const runExclusive = pLimit(1);
  const runTransaction = <T>(beginSql: string, callback: (run: RunSql) => Promise<T>): Promise<T> =>
    runExclusive(async () => {
      await run(beginSql);
      try {
        const result = await callback(run);
        await run('commit');
        return result;
      } finally {
        if (db.isTransaction) db.exec('rollback');
      }
    });

  const listeners: ChangeListener[] = [];
  const notifyListeners: ChangeListener = (lock) => listeners.forEach((listener) => listener(lock));
  const runGroupedWrite = groupCommits((callback) => runTransaction('begin immediate', callback));
  const pollTimer = watchOtherProcesses(db, () => {
    // The other process may have restored a backup.
    corruptionError = undefined;
    notifyListeners();
  });

  // Initially true, since a killed process may have deleted a workspace without truncating.
  let isPurgePending = true;
  const purgeIfPending = (): Promise<void> =>
    runExclusive(() => void (isPurgePending &&= !!corruptionError || !truncateWal(db)));
  const purgeTimer = setInterval(() => void purgeIfPending(), POLL_INTERVAL_MS).unref();

  return {
    builder: new Kysely({ dialect: COMPILE_ONLY_DIALECT }),
    isOneOf: (column, list) => sql`${sql.ref(column)} in (select value from json_each(${list}))`,
    contains: (column, text) => sql`instr(${sql.ref(column)}, ${text}) > 0`,
    run: (text, parameters) => runExclusive(run, text, parameters),
    read: (callback) => runTransaction('begin', callback),
    async write(lock, callback) {
      const result = await runGroupedWrite(callback);
      notifyListeners(lock);
      return result;
    },
    purgeDeletedRows() {
      isPurgePending = true;
      return purgeIfPending();
    },
    async withImportLock(callback) {
      using lock = await openImportLock(path, BUSY_TIMEOUT_MS);
      lock.exec('begin; select * from sqlite_schema');
      return await callback();
    },
    async ifNoImportRuns(callback) {
      using lock = await openImportLock(path, 0);
      try {
        lock.exec('begin exclusive');
      } catch {
        return undefined;
      }
      return await callback();
    },
    onChange: (listener) => void listeners.push(listener),
    async close() {
      clearInterval(pollTimer);
      clearInterval(purgeTimer);
      await setImmediate();
      await runExclusive(() => db.isOpen && db.close());
      markClosed(path);
    },
  };
}

/** SQLite would let other users read a new file. If this fails, opening the file reports why. */
async function createPrivateFile(path: string): Promise<void> {
  await writeFile(path, '', { flag: 'wx', mode: 0o600 }).catch(() => undefined);
}

/** An empty database, used for its file lock, which the kernel releases when a process dies. */
async function openImportLock(databasePath: string, timeout: number): Promise<DatabaseSync> {
  const path = `${databasePath}-import-lock`;
  await createPrivateFile(path);
  return new DatabaseSync(path, { timeout });
}

/** Returns false if another process is using the WAL, without blocking the event loop on it. */
function truncateWal(db: DatabaseSync): boolean {
  db.exec('pragma busy_timeout = 0');
  try {
    return db.prepare('pragma wal_checkpoint(truncate)').get()?.busy === 0;
  } catch {
    return false;
  } finally {
    db.exec(`pragma busy_timeout = ${BUSY_TIMEOUT_MS}`);
  }
}

/** SQLite has no array type, so a list is bound as JSON and read with `json_each`. */
function toSqlValue(parameter: unknown): SQLInputValue {
  return Array.isArray(parameter) ? JSON.stringify(parameter) : (parameter as SQLInputValue);
}

type RunTransaction = <T>(callback: (run: RunSql) => Promise<T>) => Promise<T>;

/** Group commit: concurrent writes share one transaction, and settle only after its flush. */
function groupCommits(runTransaction: RunTransaction): RunTransaction {
  type Job = (run: RunSql) => Promise<void>;
  let group: { jobs: Job[]; committed: Promise<void> } | undefined;

  async function commit(jobs: Job[]): Promise<void> {
    await setImmediate();
    group = undefined;
    await runTransaction(async (run) => {
      for (const job of jobs) await job(run);
    });
  }

  return async <T>(callback: (run: RunSql) => Promise<T>) => {
    let outcome!: Promise<T>;
    const jobs = group?.jobs ?? [];
    jobs.push(async (run) => {
      await run('savepoint job');
      outcome = callback(run);
      // After a disk error SQLite may have dropped the transaction, and then the whole group fails.
      await outcome.catch((error) => run('rollback to job').catch(() => Promise.reject(error)));
      await run('release job');
    });
    group ??= { jobs, committed: commit(jobs) };
    await group.committed;
    return outcome;
  };
}

/** Polls `data_version`, because SQLite has no notification for another connection's commit. */
function watchOtherProcesses(db: DatabaseSync, notifyListeners: () => void): NodeJS.Timeout {
  const readVersion = () => db.prepare('pragma data_version').get()?.data_version;
  let lastVersion = readVersion();
  return setInterval(() => {
    try {
      const version = readVersion();
      if (version !== lastVersion) notifyListeners();
      lastVersion = version;
    } catch {
      // The next request reports a failing disk.
    }
  }, POLL_INTERVAL_MS).unref();
}
