import type { Expression, Kysely, SqlBool } from 'kysely';
import type {
  ChangeListener,
  Store,
  StoredEvent,
  StoredKey,
  StoredRecord,
  StoredWorkspace,
} from './store.ts';

export interface Tables {
  schema_versions: { version: number };
  workspaces: Omit<StoredWorkspace, 'sample'> & { sample: number };
  keys: StoredKey & { position: number };
  events: StoredEvent & { workspace_id: string; value: string };
  /** Each record's latest event without its value, so that listing records reads no values. */
  records: StoredRecord & { workspace_id: string };
}

export type RunSql = (sql: string, parameters?: readonly unknown[]) => Promise<unknown[]>;

/** The operations that differ between SQLite and PostgreSQL. */
export interface Database {
  /** Compiles SQL in this database's dialect. It never executes a query. */
  builder: Kysely<Tables>;
  /** `column in list`, with `list` bound as one parameter so that the SQL text is constant. */
  isOneOf(column: string, list: unknown[]): Expression<SqlBool>;
  /** A case-sensitive test for `text` as a substring of `column`. */
  contains(column: string, text: string): Expression<SqlBool>;
  /** Runs one statement outside any transaction. */
  run: RunSql;
  read<T>(callback: (run: RunSql) => Promise<T>): Promise<T>;
  /** Serializes writes with the same `lock`, and passes `lock` to the change listeners. */
  write<T>(lock: string, callback: (run: RunSql) => Promise<T>): Promise<T>;
  /** Erases deleted rows from the write-ahead log, if the database allows it. */
  purgeDeletedRows?(): Promise<void>;
  withImportLock: Store['withImportLock'];
  ifNoImportRuns: Store['ifNoImportRuns'];
  onChange(listener: ChangeListener): void;
  close(): Promise<void>;
}
