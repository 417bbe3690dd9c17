import { access, constants } from 'node:fs/promises';
import { printNote, printResult } from '#/cli/output.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { createDataDirectory } from '#/node/data-directory.ts';
import { createFileError } from '#/node/files.ts';
import { getSqlitePath } from '#/server/db/open-store.ts';
import { backUpDatabase, restoreDatabase } from '#/server/db/sqlite-backup.ts';
import { listWorkspaces } from '#/server/workspaces.ts';
import { DATABASE_URL, withExistingStore, withStore, type DataOptions } from './data-context.ts';
import { runInterruptibly } from './interrupt.ts';
import { createFileAtomically } from './output-file.ts';

export async function runBackup(file: string, options: DataOptions): Promise<void> {
  assertSqlite('backup', 'pg_dump or "workspace export"');
  await runInterruptibly((signal) =>
    withExistingStore(options, ({ directory }) =>
      createFileAtomically(file, async (tempPath) => {
        await backUpDatabase(getSqlitePath(directory.path), tempPath);
        signal.throwIfAborted();
      }),
    ),
  );
  printResult({ file }, `Wrote a backup to ${file}`);
}

export async function runRestore(file: string, options: DataOptions): Promise<void> {
  assertSqlite('restore', 'pg_restore or "workspace import"');
  await access(file, constants.R_OK).catch((error: unknown) => {
    throw createFileError('read', file, error);
  });
  const directory = await createDataDirectory(options.data);
  await runInterruptibly(async (signal) => {
    const previous = await restoreDatabase(file, directory.path, signal).catch((error: unknown) => {
      const { code, message } = toDeskError(error);
      throw new DeskError(code, `Could not restore ${file}: ${message}`);
    });
    // Opening the store also reapplies logged revocations.
    const workspaces = await withStore(options, ({ store }) => listWorkspaces(store));
    const summary = `Restored ${pluralize(workspaces.length, 'workspace')} from ${file}`;
    printResult({ workspaces, previous }, summary);
    if (previous) printNote(`The previous database is saved as ${previous}`);
  });
}

function assertSqlite(command: string, alternative: string): void {
  if (!DATABASE_URL) return;
  const message = `${command} requires SQLite, but HANDOFF_DESK_DATABASE_URL is set. Use ${alternative}.`;
  throw new DeskError('misconfigured', message);
}
