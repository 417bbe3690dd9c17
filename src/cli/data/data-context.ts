import { existsSync, realpathSync } from 'node:fs';
import { userInfo } from 'node:os';
import { DeskError } from '#/core/utils/errors.ts';
import {
  createDataDirectory,
  resolveDataDirectory,
  type DataDirectory,
} from '#/node/data-directory.ts';
import { getSqlitePath, openStore } from '#/server/db/open-store.ts';
import { withRevocationLog } from '#/server/db/revocation-log.ts';
import type { Store } from '#/server/db/store.ts';
import { deleteAbandonedImports } from '#/server/workspaces.ts';

export interface DataOptions {
  data?: string;
  actor?: string;
}

export interface DataContext {
  directory: DataDirectory;
  store: Store;
}

export const DATABASE_URL = process.env.HANDOFF_DESK_DATABASE_URL || undefined;

/** The real path of the built CLI, with symbolic links resolved. */
export const EXECUTABLE_PATH = realpathSync(process.argv[1] ?? '.');

export async function withStore<T>(
  options: DataOptions,
  task: (data: DataContext) => Promise<T>,
): Promise<T> {
  const directory = await createDataDirectory(options.data);
  const store = await openStore(directory.path, DATABASE_URL);
  try {
    // On a full disk this fails, and a later command repeats it.
    await deleteAbandonedImports(store).catch(() => undefined);
    return await task({ directory, store: await withRevocationLog(store, directory.path) });
  } finally {
    await store.close();
  }
}

/** Fails if there is no database, so that a mistyped `--data` does not create an empty one. */
export function withExistingStore<T>(
  options: DataOptions,
  task: (data: DataContext) => Promise<T>,
): Promise<T> {
  const { path } = resolveDataDirectory(options.data);
  if (DATABASE_URL || existsSync(getSqlitePath(path))) return withStore(options, task);
  const message = `${path} contains no database. Check --data, or create one with: ${formatCommandLine(['serve'], options)}`;
  throw new DeskError('not_found', message);
}

/** Formats a shell command that also works when `handoff-desk` is not on the PATH. */
export function formatCommandLine(args: string[], { data }: DataOptions): string {
  const argv = [
    'node',
    EXECUTABLE_PATH,
    ...args,
    ...(data ? ['--data', resolveDataDirectory(data).path] : []),
  ];
  return argv.map(quoteShellArgument).join(' ');
}

function quoteShellArgument(argument: string): string {
  if (/^[\w./:-]+$/.test(argument)) return argument;
  return process.platform === 'win32' ? `"${argument}"` : `'${argument.replaceAll("'", "'\\''")}'`;
}

/** Returns `--actor`, or else the login name reduced to the characters valid in an actor name. */
export function getOwnerName({ actor }: DataOptions): string {
  try {
    const asciiName = userInfo().username.normalize('NFD').replace(/\p{M}/gu, '');
    return actor ?? (asciiName.match(/[\w.-]+/g)?.join('-') || 'owner');
  } catch {
    // A container's user may have no name.
    return actor ?? 'owner';
  }
}
