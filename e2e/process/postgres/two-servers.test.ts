import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { getCredentialId } from '#/core/api/key-format.ts';
import { createTempDirectory } from '#/testing/temp-directory.ts';
import { assertJournalEquals, writeThroughCrashes } from '../../stress/crashes.ts';
import { runCli, runCliJson } from '../../support/cli.ts';
import { startFaultProxy } from '../../support/fault-proxy.ts';
import { queryPostgres, startPostgres } from '../../support/postgres.ts';
import { startServe, startServer } from '../../support/server.ts';

const postgres = await startPostgres();
afterAll(() => postgres.stop());

const buildCommand = (key: string) => ({ key, value: key, expected_revision: 0, request_id: key });
const SHORTER_THAN_LONG_POLL = { timeout: 20_000 };

/** Two processes on one new database, each with a data directory of its own. */
async function startTwoServers() {
  const database = await postgres.createDatabase();
  const env = { HANDOFF_DESK_DATABASE_URL: database };
  const first = await startServer({ env });
  const second = await startServe({ env, args: ['--data', createTempDirectory()] });
  onTestFinished(async () => void (await Promise.all([first.stop(), second.end()])));
  const connectToSecond = (key = first.key) => createClient({ url: second.url, key });

  /** Resolves once the second server has found no new events and is holding the request open. */
  async function startLongPoll(key?: string) {
    const [{ now }] = await queryPostgres(database, 'select now()::text');
    const response = connectToSecond(key)('events', { wait: 25 });
    response.catch(() => undefined);
    const commitQuery = `select 1 from pg_stat_activity where query = 'commit' and query_start > '${now}'`;
    await vi.waitUntil(async () => (await queryPostgres(database, commitQuery)).length > 0, 10_000);
    return { response };
  }
  return { database, first, second, connectToSecond, startLongPoll };
}

test('a second server with an empty directory adds no workspace', async () => {
  const { database } = await startTwoServers();
  expect(await queryPostgres(database, 'select * from workspaces')).toHaveLength(1);
});

test('a workspace created before the first start is the one that `link` signs in to', async () => {
  const env = {
    HANDOFF_DESK_DATABASE_URL: await postgres.createDatabase(),
    HANDOFF_DESK_DATA: createTempDirectory(),
  };
  const { json } = await runCliJson(['workspace', 'create', 'Our team'], { env });
  expect((await runCli(['link'], { env })).stdout).toContain(`#key=${json.key}`);
});

test('writes on both servers commit in order, so a follower misses none', async () => {
  const { first, connectToSecond } = await startTwoServers();
  const clients = [first.client, connectToSecond()];
  const writers = Array.from({ length: 8 }, async (_, writer) => {
    const events = [];
    for (let n = 0; n < 40; n++) {
      events.push((await clients[writer % 2]!('command', buildCommand(`k-${writer}-${n}`))).event);
    }
    return events;
  });
  const followed: number[] = [];
  while ((followed.at(-1) ?? 0) < 320) {
    const { events } = await clients[1]!('events', { after: followed.at(-1), wait: 25 });
    followed.push(...events.map(({ sequence }) => sequence));
  }
  expect(followed).toEqual(Array.from({ length: 320 }, (_, n) => n + 1));
  await assertJournalEquals(first.client, (await Promise.all(writers)).flat());
});

test('a write on one server ends a long poll on the other', SHORTER_THAN_LONG_POLL, async () => {
  const { first, startLongPoll } = await startTwoServers();
  const { response } = await startLongPoll();
  const { event } = await first.client('command', buildCommand('note'));
  expect((await response).events).toEqual([event]);
});

test(
  'a revocation on one server ends a long poll on the other',
  SHORTER_THAN_LONG_POLL,
  async () => {
    const { first, startLongPoll } = await startTwoServers();
    const key = await first.createKey('reader', 'read');
    const { response } = await startLongPoll(key);
    await first.client('revokeKey', { credential_id: getCredentialId(key)! });
    await expect(response).rejects.toMatchObject({ code: 'unauthenticated' });
  },
);

test(
  'while the database is down requests get 503, and long polls resume afterwards',
  SHORTER_THAN_LONG_POLL,
  async () => {
    const { first, second, startLongPoll } = await startTwoServers();
    const { response } = await startLongPoll();
    await postgres.crash();
    await expect(first.client('command', buildCommand('note'))).rejects.toMatchObject({
      code: 'unavailable',
    });
    expect((await fetch(`${second.url}/healthz`)).status).toBe(503);

    await postgres.restart();
    const { event } = await first.client('command', buildCommand('note'));
    expect((await response).events).toEqual([event]);
  },
);

test('no acknowledged write is lost or duplicated through a faulty proxy and kill -9', async () => {
  const { first } = await startTwoServers();
  const proxy = await startFaultProxy(first.url);
  onTestFinished(proxy.stop);
  const { replays } = await writeThroughCrashes(first, proxy, { kills: 5, seed: 1 });
  expect(replays).toBeGreaterThan(0);
});

test('a journal goes from SQLite to PostgreSQL and back, byte for byte', async () => {
  const data = ['--data', createTempDirectory()];
  const sqlite = {};
  async function importAndExport(env: Record<string, string>, file: string, stdin?: string) {
    const { json } = await runCliJson(['workspace', 'import', file, ...data], { env, stdin });
    return (await runCli(['workspace', 'export', json.workspace_id, ...data], { env })).stdout;
  }
  const original = await importAndExport(sqlite, 'e2e/process/format-1/journal.jsonl');
  const moved = await importAndExport(
    { HANDOFF_DESK_DATABASE_URL: await postgres.createDatabase() },
    '-',
    original,
  );
  expect(original).toContain('Ship in June');
  expect([moved, await importAndExport(sqlite, '-', moved)]).toEqual([original, original]);
});
