import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createClient } from '#/core/api/client.ts';
import type { Scope } from '#/core/api/record.ts';
import { resolveDataDirectory } from '#/node/data-directory.ts';
import { readKeyFile } from '#/node/key-file.ts';
import { openStore } from '#/server/db/open-store.ts';
import { createWorkspace, type NewWorkspace } from '#/server/workspaces.ts';
import { CLI_PATH } from './cli.ts';

export interface ServerOptions {
  /** Additional arguments for `serve`. */
  args?: string[];
  env?: Record<string, string>;
  /** A data directory that the caller owns. `stop` does not delete it. */
  dataDir?: string;
  /** The executable and its arguments. Defaults to this checkout's built CLI. */
  command?: string[];
}

export type TestServer = Awaited<ReturnType<typeof startServer>>;
export type TestWorkspace = ReturnType<typeof connectToWorkspace>;

/** Runs `serve` and resolves once it listens. The returned `url` has no trailing slash. */
export async function startServe({ args = [], env = {}, command }: ServerOptions) {
  const [program, ...programArgs] = command ?? [process.execPath, CLI_PATH];
  const child = spawn(program!, [...programArgs, 'serve', '--json', '--port', '0', ...args], {
    env,
  });
  const exited = once(child, 'close') as Promise<[number | null]>;
  const killChild = () => child.kill('SIGKILL');
  process.once('exit', killChild);
  void exited.then(() => process.off('exit', killChild));

  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), exited]);
  const url: string | undefined = typeof line === 'string' ? JSON.parse(line).url : undefined;
  if (!url) throw new Error(`The server did not start: ${line} ${log}`);
  return {
    url: url.replace(/\/$/, ''),
    pid: child.pid!,
    getLog: () => log,
    /** Resolves to the exit status. */
    async end(signal: NodeJS.Signals = 'SIGTERM') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}

/** Starts the built server on a free port, by default with a temporary data directory. */
export async function startServer(options: ServerOptions = {}) {
  const dataDir = options.dataDir ?? (await mkdtemp(join(tmpdir(), 'handoff-desk-')));
  const args = ['--data', dataDir, ...(options.args ?? [])];
  let serve = await startServe({ ...options, args });
  const { url } = serve;
  const paths = resolveDataDirectory(dataDir);
  const { key } = await readKeyFile(paths.keyFile);
  const { principal } = await createClient({ url, key })('workspace', {});

  return {
    ...connectToWorkspace(url, { key, workspace_id: principal.workspace_id }),
    actor: principal.actor,
    dataDir,
    getPid: () => serve.pid,
    getLog: () => serve.getLog(),
    /**
     * Inserts a workspace directly into the database, which is faster than the API for a long
     * `journal`.
     */
    async createWorkspace(overrides: Partial<NewWorkspace> = {}) {
      const store = await openStore(dataDir, options.env?.HANDOFF_DESK_DATABASE_URL);
      const created = createWorkspace(store, { name: 'Test', actor: 'owner', ...overrides });
      return connectToWorkspace(url, await created.finally(() => store.close()));
    },
    kill: (signal: NodeJS.Signals = 'SIGKILL') => serve.end(signal),
    /** Stops the server if it is running, then starts it with the same port and data directory. */
    async restart() {
      await serve.end();
      serve = await startServe({ ...options, args: [...args, '--port', new URL(url).port] });
    },
    async stop() {
      await serve.end();
      if (!options.dataDir) await rm(dataDir, { recursive: true, force: true });
    },
  };
}

function connectToWorkspace(url: string, owner: { key: string; workspace_id: string }) {
  const client = createClient({ url, key: owner.key });
  const createKey = async (actor: string, scope: Scope) =>
    (await client('createKey', { actor, scope })).key;
  return { url, ...owner, client, createKey };
}
