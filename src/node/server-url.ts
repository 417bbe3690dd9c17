import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { uptime } from 'node:os';
import { join } from 'node:path';
import type { DataDirectory } from './data-directory.ts';

export const DEFAULT_HOST = '127.0.0.1';
export const DEFAULT_PORT = 4870;

/**
 * The URL of the longest-running server on this data directory, or else of the last one. It ends
 * in a slash, and is undefined before the first start.
 */
export async function readServerUrl(directory: DataDirectory): Promise<string | undefined> {
  const running = (await listServers(directory)).find(({ isRunning }) => isRunning);
  return running?.url ?? readUrl(getLastUrlPath(directory));
}

/** Registers this process as a server until the result is disposed. Ignores write errors. */
export async function registerServer(
  directory: DataDirectory,
  url: string,
): Promise<AsyncDisposable> {
  const ownPath = join(getRegistryPath(directory), `${Date.now()}-${process.pid}`);
  const saveLastUrl = async (): Promise<void> => {
    const currentUrl = await readServerUrl(directory);
    if (currentUrl === (await readUrl(getLastUrlPath(directory)))) return;
    await writeFile(getLastUrlPath(directory), `${currentUrl}\n`);
  };
  try {
    for (const server of await listServers(directory)) {
      // An entry with this process's pid or URL was left by a killed server.
      const isStale = !server.isRunning || server.pid === process.pid || server.url === url;
      if (isStale) await rm(server.path, { force: true });
    }
    await mkdir(getRegistryPath(directory), { recursive: true, mode: 0o700 });
    await writeFile(ownPath, `${url}\n`, { mode: 0o600 });
    await saveLastUrl();
  } catch {
    // Commands can still reach the server with --url.
  }
  return {
    [Symbol.asyncDispose]: () =>
      rm(ownPath)
        .then(saveLastUrl)
        .catch(() => undefined),
  };
}

/** Oldest first. Each file is named `<start time>-<pid>`. */
async function listServers(directory: DataDirectory) {
  const names: string[] = await readdir(getRegistryPath(directory)).catch(() => []);
  const bootTime = Date.now() - uptime() * 1000;
  return Promise.all(
    names.toSorted().map(async (name) => {
      const path = join(getRegistryPath(directory), name);
      const [startTime = 0, pid = 0] = name.split('-').map(Number);
      const isRunning = startTime > bootTime && isProcessRunning(pid);
      return { path, pid, isRunning, url: await readUrl(path) };
    }),
  );
}

function isProcessRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

function readUrl(path: string): Promise<string | undefined> {
  return readFile(path, 'utf8').then(
    (text) => URL.parse(text)?.href,
    () => undefined,
  );
}

function getRegistryPath({ path }: DataDirectory): string {
  return join(path, 'servers');
}

function getLastUrlPath({ path }: DataDirectory): string {
  return join(path, 'address');
}
