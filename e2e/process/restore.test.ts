import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { getSqlitePath } from '#/server/db/open-store.ts';
import { createTestApi } from '#/testing/builders.ts';
import { createTempDirectory } from '#/testing/temp-directory.ts';
import { CLI_PATH, runCliJson, startCli } from '../support/cli.ts';
import { startServer } from '../support/server.ts';

const runWithDataDirectory = (dataDir: string, ...args: string[]) =>
  runCliJson([...args, '--data', dataDir]);

async function startTestServer(dataDir = createTempDirectory()) {
  const server = await startServer({ dataDir });
  onTestFinished(server.stop);
  const run = (...args: string[]) => runWithDataDirectory(dataDir, ...args);
  return {
    ...server,
    run,
    api: createTestApi(server.client),
    databasePath: getSqlitePath(dataDir),
  };
}

async function createBackup() {
  const server = await startTestServer();
  await server.api.write(['note', 'in the backup']);
  const file = join(createTempDirectory(), 'backup.sqlite');
  expect((await server.run('backup', file)).json).toEqual({ file });
  return { ...server, file };
}

function executeSql(path: string, sql: string) {
  using db = new DatabaseSync(path, { timeout: 5000 });
  return db.prepare(sql).all();
}

/** Overwrites the root page of the table `events`. */
function corruptEvents(path: string) {
  const [row] = executeSql(path, "select rootpage from sqlite_schema where name = 'events'");
  const pageEnd = Number(row!.rootpage) * 4096;
  writeFileSync(path, readFileSync(path).fill(0xff, pageEnd - 4096, pageEnd));
}

test('restore under a running server rolls back records but not keys', async () => {
  const server = await startTestServer();
  const { api, client, url, run } = server;
  const revoked = await client('createKey', { actor: 'former', scope: 'write' });
  await api.write(['note', 'in the backup']);
  const file = join(createTempDirectory(), 'backup.sqlite');
  await run('backup', file);
  expect(statSync(file).mode & 0o777).toBe(0o600);
  await api.write(['note', 'later']);
  await client('revokeKey', { credential_id: revoked.credential_id });
  const newClient = createClient({ url, key: await server.createKey('new', 'read') });

  const { previous } = (await run('restore', file)).json;
  expect(await createTestApi(newClient).read('note')).toMatchObject({ value: 'in the backup' });
  const response = createClient({ url, key: revoked.key })('workspace', {});
  await expect(response).rejects.toMatchObject({ code: 'unauthenticated' });

  expect((await api.write(['other', 1])).sequence).toBe(2);
  await server.kill();
  await server.restart();
  expect(await api.watermark()).toBe(2);
  await run('restore', previous);
  expect(await api.read('note')).toMatchObject({ value: 'later' });
});

test('a long poll ends when a restore replaces the last event with another', async () => {
  const { api, client, run, file } = await createBackup();
  await api.write(['first', 1]);
  const { previous } = (await run('restore', file)).json;
  await api.write(['second', 1]);
  const isEnded = vi.fn();
  void client('events', { after: 2, wait: 25 }).then(isEnded);
  await run('restore', previous);
  await vi.waitFor(() => expect(isEnded).toHaveBeenCalled(), 15_000);
});

test('restore into a new data directory, then serve, opens the restored workspace', async () => {
  const { file, workspace_id } = await createBackup();
  const dataDir = join(createTempDirectory(), 'new');
  await runWithDataDirectory(dataDir, 'restore', file);
  expect((await startTestServer(dataDir)).workspace_id).toBe(workspace_id);
});

test('a data directory copied back over a stale WAL is refused until the WAL is deleted', async () => {
  const server = await startTestServer();
  const { api, client, dataDir, databasePath } = server;
  const revoked = await client('createKey', { actor: 'former', scope: 'write' });
  await api.write(['note', 'in the backup']);
  await server.kill('SIGTERM');
  const copy = createTempDirectory();
  cpSync(dataDir, copy, { recursive: true });
  await server.restart();
  await api.write(['note', 'x'.repeat(50_000)]);
  await client('revokeKey', { credential_id: revoked.credential_id });
  await server.restart();
  await api.write(['note', 'later']);
  await server.kill();
  cpSync(copy, dataDir, { recursive: true });

  await expect(server.restart()).rejects.toThrow(`Delete ${databasePath}-wal`);
  rmSync(`${databasePath}-wal`);
  await server.restart();
  expect(await api.read('note')).toMatchObject({ value: 'in the backup' });
  const response = createClient({ url: server.url, key: revoked.key })('workspace', {});
  await expect(response).rejects.toMatchObject({ code: 'unauthenticated' });
});

test.each<[string, (path: string) => unknown]>([
  ['a corrupt page', corruptEvents],
  ['a corrupt header', (path) => writeFileSync(path, readFileSync(path).fill(0, 0, 100))],
  ['a truncated file', (path) => writeFileSync(path, readFileSync(path).subarray(0, 8192))],
  ['a missing event', (path) => executeSql(path, 'delete from events')],
])('%s is refused as a database and as a backup, and restore repairs it', async (_, damage) => {
  const server = await createBackup();
  await server.kill('SIGTERM');
  damage(server.databasePath);
  await expect(server.restart()).rejects.toThrow('is damaged');
  const rejected = await runWithDataDirectory(
    createTempDirectory(),
    'restore',
    server.databasePath,
  );
  expect(rejected.json.error.message).toContain('not an intact SQLite database');

  expect((await server.run('restore', server.file)).stderr).toContain('previous database');
  await server.restart();
  expect(await server.api.read('note')).toMatchObject({ value: 'in the backup' });
});

test('damage found while serving fails /healthz until a restore', async () => {
  const server = await createBackup();
  const getHealthStatus = async () => (await fetch(`${server.url}/healthz`)).status;
  await server.restart();
  corruptEvents(server.databasePath);
  await expect(server.api.read('note')).rejects.toMatchObject({ code: 'unavailable' });
  await expect(server.client('createKey', { actor: 'a', scope: 'read' })).rejects.toThrow();
  expect(await getHealthStatus()).toBe(503);

  await server.run('restore', server.file);
  await expect.poll(getHealthStatus, { timeout: 20_000 }).toBe(200);
  expect(await server.api.read('note')).toMatchObject({ value: 'in the backup' });
});

test('an export with a gap fails and leaves no file', async () => {
  const { api, run, workspace_id, databasePath } = await startTestServer();
  for (const key of ['a', 'b', 'c']) await api.write([key, 1]);
  executeSql(databasePath, 'delete from events where sequence = 2');
  const directory = createTempDirectory();
  const { json } = await run('workspace', 'export', workspace_id, '--output', join(directory, 'x'));
  expect(json.error.message).toContain('event 2 of 3 is missing');
  expect(readdirSync(directory)).toEqual([]);
});

test('an interrupted export leaves no file', async () => {
  const server = await startTestServer();
  const journal = Array.from({ length: 40 }, (_, index) => ({
    sequence: index + 1,
    actor: 'agent',
    request_id: `r${index}`,
    record: { key: 'large', revision: index + 1, value: 'x'.repeat(1_000_000) },
  }));
  const { workspace_id } = await server.createWorkspace({ journal });
  const directory = createTempDirectory();
  const args = ['export', workspace_id, '--output', join(directory, 'x'), '--data', server.dataDir];
  const { child, finished } = startCli(['workspace', ...args]);
  await vi.waitUntil(() => readdirSync(directory).length > 0, { timeout: 30_000, interval: 1 });
  child.kill('SIGINT');
  await finished;
  expect([child.signalCode, readdirSync(directory)]).toEqual(['SIGINT', []]);
});

test.each(['SIGINT', 'SIGKILL'] as const)(
  'an import ended by %s leaves no text',
  async (signal) => {
    const { dataDir, databasePath, run } = await startTestServer();
    const child = spawn(process.execPath, [
      CLI_PATH,
      'workspace',
      'import',
      '-',
      '--data',
      dataDir,
    ]);
    onTestFinished(() => void child.kill('SIGKILL'));
    const header = {
      format: 'handoff-desk-journal',
      version: 1,
      name: 'A',
      sample: false,
      events: 501,
    };
    const events = Array.from({ length: 500 }, (_, index) => ({
      sequence: index + 1,
      actor: 'agent',
      request_id: `r${index}`,
      record: { key: `k${index}`, revision: 1, value: 'private words' },
    }));
    child.stdin.write([header, ...events].map((line) => `${JSON.stringify(line)}\n`).join(''));
    const countEvents = () => executeSql(databasePath, 'select 1 from events').length;
    await vi.waitUntil(countEvents, 30_000);
    await run('workspace', 'list');
    expect(countEvents()).toBe(500);

    child.kill(signal);
    await once(child, 'close');
    if (signal === 'SIGKILL') await run('workspace', 'list');
    expect(countEvents()).toBe(0);
    for (const suffix of ['', '-wal']) {
      expect(readFileSync(databasePath + suffix).includes('private words')).toBe(false);
    }
  },
);
