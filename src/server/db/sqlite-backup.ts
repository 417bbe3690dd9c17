/** Copies whole databases with SQLite's backup API, which other connections see as one transaction. */
import { existsSync } from 'node:fs';
import { mkdtempDisposable, rename, rm, writeFile } from 'node:fs/promises';
import { backup, DatabaseSync } from 'node:sqlite';
import { DeskError } from '#/core/utils/errors.ts';
import { getSqlitePath, openStore } from './open-store.ts';
import {
  BUSY_TIMEOUT_MS,
  clearMarkers,
  findDamage,
  hasForeignWal,
  isCorruptionError,
  readOpenMarker,
} from './sqlite-integrity.ts';

/** A backup in several steps restarts whenever another process writes. */
const SINGLE_STEP = { rate: 2 ** 31 - 1 };

/** Writes a verified, self-contained snapshot of `sourcePath` to `outputPath`. */
export async function backUpDatabase(sourcePath: string, outputPath: string): Promise<void> {
  try {
    await copyDatabase(sourcePath, outputPath);
  } catch (error) {
    throw isCorruptionError(error)
      ? createDamageError(sourcePath, (error as Error).message)
      : error;
  }
  const damage = findDamage(outputPath);
  if (damage) throw createDamageError(sourcePath, damage);
}

/**
 * Replaces the contents of the database in `directory`, also under a running server.
 * Returns the path of a copy of the previous contents, if there was a database.
 */
export async function restoreDatabase(
  backupPath: string,
  directory: string,
  signal?: AbortSignal,
): Promise<string | undefined> {
  const path = getSqlitePath(directory);
  await using staging = await mkdtempDisposable(`${path}.restore-`);
  const stagedPath = getSqlitePath(staging.path);
  await backUpDatabase(backupPath, stagedPath);
  assertHasSchema(stagedPath, backupPath);
  // Migrates an older format for a running server, and rejects a newer one.
  await (await openStore(staging.path)).close();
  signal?.throwIfAborted();

  const previousPath = existsSync(path) ? `${path}.${Date.now()}.old` : undefined;
  if (!previousPath || hasForeignWal(path)) await deleteWal(path);
  if (previousPath) {
    try {
      await copyDatabase(path, previousPath);
      copyKeys(path, stagedPath);
      using staged = new DatabaseSync(stagedPath);
      staged.exec(`pragma user_version = ${readOpenMarker(path) ?? 0}`);
      await backup(staged, path, SINGLE_STEP);
      return previousPath;
    } catch (error) {
      if (!isCorruptionError(error)) throw error;
      // SQLite cannot write to a file with an invalid header.
      await rename(path, previousPath);
      if (existsSync(`${path}-wal`)) await rename(`${path}-wal`, `${previousPath}-wal`);
      await deleteWal(path);
    }
  }
  await rename(stagedPath, path);
  return previousPath;
}

async function copyDatabase(sourcePath: string, outputPath: string): Promise<void> {
  // SQLite would let other users read a new file.
  await writeFile(outputPath, '', { mode: 0o600 });
  using source = new DatabaseSync(sourcePath, { readOnly: true, timeout: BUSY_TIMEOUT_MS });
  // `backup` reports an invalid header without its error code.
  source.exec('pragma user_version');
  await backup(source, outputPath, SINGLE_STEP);
  using output = new DatabaseSync(outputPath);
  // Generation 0 matches no WAL, in case the copy is later moved over a database by hand.
  output.exec('pragma fullfsync = ON; pragma journal_mode = DELETE; pragma user_version = 0');
}

/** Keys are not rolled back: revocations, rotations and new keys since the backup stay in effect. */
function copyKeys(currentPath: string, stagedPath: string): void {
  using db = new DatabaseSync(stagedPath, { timeout: BUSY_TIMEOUT_MS });
  try {
    db.prepare('attach ? as live').run(currentPath);
    if (!db.prepare("select 1 from live.sqlite_schema where name = 'keys'").get()) return;
    db.exec(`
      begin;
      insert or replace into main.keys
        select * from live.keys where workspace_id in (select workspace_id from main.workspaces);
      commit`);
  } catch (error) {
    if (!isCorruptionError(error)) throw error;
  }
}

function assertHasSchema(stagedPath: string, backupPath: string): void {
  using db = new DatabaseSync(stagedPath, { readOnly: true });
  const tables = "select 1 from sqlite_schema where name in ('schema_versions', 'workspaces')";
  if (db.prepare(tables).all().length === 2) return;
  throw new DeskError('unreadable_file', `${backupPath} is not a Handoff Desk database.`);
}

async function deleteWal(path: string): Promise<void> {
  for (const suffix of ['-wal', '-shm']) await rm(path + suffix, { force: true });
  clearMarkers(path);
}

function createDamageError(path: string, damage: string): DeskError {
  return new DeskError('unreadable_file', `${path} is not an intact SQLite database: ${damage}.`);
}
