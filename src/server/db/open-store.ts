import { join } from 'node:path';
import { DeskError } from '#/core/utils/errors.ts';
import { createSqlStore } from './sql-store.ts';
import type { Store } from './store.ts';

export function getSqlitePath(directory: string): string {
  return join(directory, 'handoff-desk.sqlite');
}

/** Opens PostgreSQL at `databaseUrl`, or else SQLite in `directory`. Loads only that driver. */
export async function openStore(directory: string, databaseUrl?: string): Promise<Store> {
  if (databaseUrl && !/^postgres(ql)?:\/\//.test(databaseUrl)) {
    throw new DeskError('misconfigured', 'HANDOFF_DESK_DATABASE_URL must start with postgres://.');
  }
  const path = getSqlitePath(directory);
  try {
    if (databaseUrl) {
      return await createSqlStore((await import('./postgres.ts')).openPostgres(databaseUrl));
    }
    const store = await createSqlStore(await (await import('./sqlite.ts')).openSqlite(path));
    // This writes, so it follows the migration, which must leave a newer database unmodified.
    (await import('./sqlite-integrity.ts')).markOpen(path);
    return store;
  } catch (error) {
    if (error instanceof DeskError) throw error;
    // The message omits the URL, because it can contain a password.
    const location = databaseUrl ? 'the database at HANDOFF_DESK_DATABASE_URL' : path;
    throw new DeskError('unavailable', `Could not open ${location}: ${getDriverMessage(error)}.`);
  }
}

/** Returns only the message of a driver error, because its other fields can contain row data. */
export function getDriverMessage(error: unknown): string {
  const { message, code } = error as NodeJS.ErrnoException;
  return message || String(code);
}
