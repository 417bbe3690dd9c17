import { spawn, spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import pg from 'pg';
import { listenOnLoopback } from '#/testing/loopback.ts';

const DEBIAN_INSTALL_DIRECTORY = '/usr/lib/postgresql';

/** Debian installs the PostgreSQL server executables outside the PATH. */
function findExecutable(name: string): string {
  const versions = existsSync(DEBIAN_INSTALL_DIRECTORY)
    ? readdirSync(DEBIAN_INSTALL_DIRECTORY)
    : [];
  return (
    versions
      .map((version) => join(DEBIAN_INSTALL_DIRECTORY, version, 'bin', name))
      .findLast(existsSync) ?? name
  );
}

/** PostgreSQL refuses to run as root. */
const UNPRIVILEGED_USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

/** Starts a PostgreSQL server on a free loopback port, with a temporary data directory. */
export async function startPostgres() {
  const directory = mkdtempSync(join(tmpdir(), 'handoff-desk-postgres-'));
  const password = randomBytes(16).toString('hex');
  writeFileSync(join(directory, 'password'), password);
  if (UNPRIVILEGED_USER) chownSync(directory, UNPRIVILEGED_USER.uid, UNPRIVILEGED_USER.gid);
  const options = { ...UNPRIVILEGED_USER, cwd: directory };
  const initArgs =
    '-D data -U desk -A scram-sha-256 --pwfile password -E UTF8 --no-locale --no-sync';
  const { status, error, stderr } = spawnSync(
    findExecutable('initdb'),
    initArgs.split(' '),
    options,
  );
  if (status !== 0) throw new Error(`initdb failed. Is PostgreSQL installed? ${error ?? stderr}`);

  const portReservation = await listenOnLoopback(() => undefined);
  await portReservation.stop();
  const { port } = new URL(portReservation.url);
  const getDatabaseUrl = (database: string) =>
    `postgres://desk:${password}@127.0.0.1:${port}/${database}`;

  async function start() {
    const args = ['-D', 'data', '-h', '127.0.0.1', '-p', port, '-k', ''];
    const child = spawn(findExecutable('postgres'), args, options);
    const exited = once(child, 'exit');
    for await (const line of createInterface(child.stderr)) {
      if (!line.includes('ready to accept connections')) continue;
      setImmediate(() => child.stderr.resume());
      // SIGQUIT stops it with no checkpoint, as a crash would.
      return async () => void (child.kill('SIGQUIT'), await exited);
    }
    throw new Error('PostgreSQL did not start.');
  }

  let crash = await start();
  let databaseCount = 0;
  return {
    /** Creates an empty database and returns its URL. */
    async createDatabase() {
      const name = `desk_${++databaseCount}`;
      await queryPostgres(getDatabaseUrl('postgres'), `create database ${name}`);
      return getDatabaseUrl(name);
    },
    crash: () => crash(),
    restart: async () => void (crash = await start()),
    async stop() {
      await crash();
      rmSync(directory, { recursive: true });
    },
  };
}

export async function queryPostgres(url: string, sql: string) {
  const client = new pg.Client(url);
  await client.connect();
  return (await client.query(sql).finally(() => client.end())).rows;
}
