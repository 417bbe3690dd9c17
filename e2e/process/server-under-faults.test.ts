/** The quick part of `npm run stress`. */
import { expect, onTestFinished, test } from 'vitest';
import { MEMORY_LIMIT_ENV, sendOversizedRequests } from '../stress/bad-requests.ts';
import { writeThroughCrashes } from '../stress/crashes.ts';
import { assertDatabaseIntegrity, hasPrlimit, writeToFailingDisk } from '../stress/failing-disk.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { startServer } from '../support/server.ts';

async function startMemoryLimitedServer() {
  const server = await startServer({ env: MEMORY_LIMIT_ENV });
  onTestFinished(server.stop);
  return server;
}

test('no acknowledged write is lost or duplicated through a faulty proxy and kill -9', async () => {
  const server = await startMemoryLimitedServer();
  const proxy = await startFaultProxy(server.url);
  onTestFinished(proxy.stop);
  const { replays, conflicts } = await writeThroughCrashes(server, proxy, { kills: 5, seed: 1 });
  expect(Math.min(replays, conflicts)).toBeGreaterThan(0);
  assertDatabaseIntegrity(server);
});

test.runIf(hasPrlimit).each([
  ['fills up', 1_000_000],
  ['rejects every write', 0],
])(
  'a disk that %s causes 503, while reads work and the data stays intact',
  async (_, freeBytes) => {
    const { acknowledged } = await writeToFailingDisk(await startMemoryLimitedServer(), freeBytes);
    expect(acknowledged > 0).toBe(freeBytes > 0);
  },
);

test('oversized and deep requests are refused within a small heap', async () => {
  expect(await sendOversizedRequests(await startMemoryLimitedServer())).toEqual({ refused: 10 });
});
