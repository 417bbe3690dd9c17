/**
 * Decides whether a SQLite file may be opened. A full check reads the whole file, so two marker
 * files record when it is unnecessary: `-closed` has the file's metadata after a clean shutdown,
 * and `-open` has the generation (`user_version`) of the file that the current `-wal` belongs to.
 */
import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { DeskError } from '#/core/utils/errors.ts';

/** The timeout for another process's lock. With the default of 0, a statement fails at once. */
export const BUSY_TIMEOUT_MS = 5000;

const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;

export function isCorruptionError(error: unknown): boolean {
  const primaryCode = ((error as { errcode?: number }).errcode ?? 0) & 0xff;
  return primaryCode === SQLITE_CORRUPT || primaryCode === SQLITE_NOTADB;
}

/** Throws if the database is damaged, without modifying it or its WAL. */
export function assertSafeToOpen(path: string): void {
  if (hasForeignWal(path)) {
    const message =
      `${path} was replaced after an unclean shutdown, and the write-ahead log of the replaced ` +
      `database would corrupt it. Delete ${path}-wal, or run "handoff-desk restore FILE".`;
    throw new DeskError('misconfigured', message);
  }
  if (getFileSize(path) === 0 || isMarkedOpen(path) || isUnchangedSinceClose(path)) return;
  const damage = findDamage(path);
  if (!damage) return;
  const message = `${path} is damaged: ${damage}. Run "handoff-desk restore FILE" with a backup.`;
  throw new DeskError('unavailable', message);
}

/** SQLite replays a WAL onto any file of the same name, including an older copy. */
export function hasForeignWal(path: string): boolean {
  const walGeneration = readOpenMarker(path);
  if (walGeneration === undefined || getFileSize(`${path}-wal`) === 0) return false;
  return (readFileGeneration(path) ?? Infinity) < walGeneration;
}

/** Runs the full check, and returns a description of the first inconsistency. */
export function findDamage(path: string): string | undefined {
  // A read-only connection does not checkpoint on close.
  using db = new DatabaseSync(path, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  try {
    const result = String(db.prepare('pragma integrity_check(1)').get()?.integrity_check);
    if (result !== 'ok') return result.split('\n').at(-1);
    if (!db.prepare("select 1 from sqlite_schema where name = 'events'").get()) return undefined;
    const eventCount = 'select count(*) from events where workspace_id = workspaces.workspace_id';
    const query = `select *, (${eventCount}) as count from workspaces where count != watermark`;
    const row = db.prepare(query).get() as Record<string, string> | undefined;
    return row && `workspace ${row.workspace_id} has ${row.count} of ${row.watermark} events`;
  } catch (error) {
    if (isCorruptionError(error)) return (error as Error).message;
    throw error;
  }
}

/** Sets a generation that no earlier copy of the file has, unless the file is marked open. */
export function markOpen(path: string): void {
  if (isMarkedOpen(path)) return;
  try {
    clearMarkers(path);
    using db = new DatabaseSync(path, { timeout: BUSY_TIMEOUT_MS });
    const previous = Number(db.prepare('pragma user_version').get()?.user_version);
    // The clock keeps generations increasing after an older copy was restored.
    const generation = Math.max(previous + 1, Math.floor(Date.now() / 60_000));
    db.exec(`pragma fullfsync = ON; pragma user_version = ${generation}`);
    if (db.prepare('pragma wal_checkpoint(full)').get()?.busy) return;
    writeFileSync(`${path}-open`, String(generation), { mode: 0o600, flush: true });
  } catch {
    // A full disk must not prevent reads. Without a marker, the next start runs the full check.
  }
}

/** Call after closing a connection. SQLite deletes the WAL when the last one closes. */
export function markClosed(path: string): void {
  if (existsSync(`${path}-wal`) || readOpenMarker(path) === undefined) return;
  try {
    rmSync(`${path}-open`);
    writeFileSync(`${path}-closed`, getFileFingerprint(path), { mode: 0o600 });
  } catch {
    // Without a marker, the next start runs the full check.
  }
}

/** Makes the next start run the full check. */
export function clearMarkers(path: string): void {
  for (const suffix of ['-open', '-closed']) rmSync(path + suffix, { force: true });
}

export function readOpenMarker(path: string): number | undefined {
  return Number(readMarker(`${path}-open`)) || undefined;
}

function isMarkedOpen(path: string): boolean {
  const generation = readOpenMarker(path);
  return !!generation && existsSync(`${path}-wal`) && readFileGeneration(path) === generation;
}

function isUnchangedSinceClose(path: string): boolean {
  return (
    getFileSize(`${path}-wal`) === 0 && readMarker(`${path}-closed`) === getFileFingerprint(path)
  );
}

/**
 * `immutable` ignores the WAL. Reading the header with `node:fs` would release the POSIX locks of
 * this process's other connections.
 */
function readFileGeneration(path: string): number | undefined {
  try {
    using db = new DatabaseSync(new URL('?immutable=1', pathToFileURL(path)), { readOnly: true });
    return Number(db.prepare('pragma user_version').get()?.user_version);
  } catch {
    // During a checkpoint the file is not valid without its WAL.
    return undefined;
  }
}

function readMarker(path: string): string | undefined {
  try {
    return readFileSync(path, 'utf8');
  } catch {
    return undefined;
  }
}

function getFileFingerprint(path: string): string {
  const { ino, size, ctimeNs } = statSync(path, { bigint: true });
  return `${ino} ${size} ${ctimeNs}`;
}

function getFileSize(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}
