import type { KeyInfo } from '#/core/api/wire.ts';

export interface StoredWorkspace {
  workspace_id: string;
  name: string;
  sample: boolean;
  created_at: string;
  /** The last event's sequence. */
  watermark: number;
}

export interface StoredKey extends KeyInfo {
  workspace_id: string;
  hash: string;
}

/** A revision without its value, so that a page can be sized before any value is read. */
export interface StoredRevision {
  key: string;
  revision: number;
  sequence: number;
  actor: string;
  at: string | null;
  /** The size of the value's JSON text. */
  bytes: number;
}

export interface StoredEvent extends StoredRevision {
  request_id: string;
}

export interface StoredRecord extends StoredRevision {
  created_by: string;
}

export interface RecordQuery {
  prefix?: string;
  exclude_prefix?: string;
  before?: number;
  limit: number;
  /** Matches only records with a sequence above `after` whose JSON value contains `text`. */
  search?: { after: number; text: string };
}

export interface HistoryQuery {
  key: string;
  before?: number;
  /** The highest revision to return. */
  revision?: number;
  limit: number;
}

/** A consistent view of one workspace, with no access to any other. */
export interface Snapshot {
  getWorkspace(): Promise<StoredWorkspace | undefined>;
  getKey(credential_id: string): Promise<StoredKey | undefined>;
  /** Oldest first. */
  listKeys(): Promise<StoredKey[]>;
  /** Oldest first. */
  listEvents(after: number, limit: number): Promise<StoredEvent[]>;
  findEventByRequest(actor: string, request_id: string): Promise<StoredEvent | undefined>;
  /** Newest first. */
  listHistory(query: HistoryQuery): Promise<StoredEvent[]>;
  /** Newest first. */
  listRecords(query: RecordQuery): Promise<StoredRecord[]>;
  /** In any order. */
  getRecords(keys: string[]): Promise<StoredRecord[]>;
  /** Returns the JSON text of each event's value, keyed by sequence. */
  getValues(sequences: number[]): Promise<Map<number, string>>;
}

export interface Transaction extends Snapshot {
  createWorkspace(workspace: Omit<StoredWorkspace, 'workspace_id' | 'watermark'>): Promise<void>;
  deleteWorkspace(): Promise<void>;
  /** Returns false if a key in any workspace already has this credential id. */
  addKey(key: Omit<StoredKey, 'workspace_id'>): Promise<boolean>;
  revokeKey(credential_id: string, at: string): Promise<void>;
  /** Stores the event as its record's current revision, and returns its new sequence. */
  appendEvent(event: Omit<StoredEvent, 'sequence'>, value: string): Promise<number>;
}

/** `workspace_id` is undefined if any workspace may have changed. */
export type ChangeListener = (workspace_id?: string) => void;

/** Persistence only. Validation belongs to the service, so that all stores behave identically. */
export interface Store {
  /** Oldest first. */
  listWorkspaces(): Promise<StoredWorkspace[]>;
  findKey(credential_id: string): Promise<StoredKey | undefined>;
  read<T>(workspace_id: string, callback: (snapshot: Snapshot) => Promise<T>): Promise<T>;
  /** Serialized per workspace. Resolves once durable, and rolls back if `callback` throws. */
  write<T>(workspace_id: string, callback: (transaction: Transaction) => Promise<T>): Promise<T>;
  /** Runs `callback` under a shared lock that is released even if the process is killed. */
  withImportLock<T>(callback: () => Promise<T>): Promise<T>;
  /** Runs `callback` under that lock, held exclusively. Returns undefined if any process has it. */
  ifNoImportRuns<T>(callback: () => Promise<T>): Promise<T | undefined>;
  /** Calls `listener` after each committed write, including those of other processes. */
  onChange(listener: ChangeListener): void;
  close(): Promise<void>;
}
