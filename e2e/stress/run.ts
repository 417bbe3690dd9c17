/** `npm run stress`: the built server under faults, on loopback. SEED selects the faults. */
import { startFaultProxy } from '../support/fault-proxy.ts';
import { readProcessUsage } from '../support/process-usage.ts';
import { startServer, type TestServer } from '../support/server.ts';
import { MEMORY_LIMIT_ENV, sendOversizedRequests, sendSlowRequests } from './bad-requests.ts';
import { readCurrentRevisions, writeThroughCrashes } from './crashes.ts';
import { assertDatabaseIntegrity, hasPrlimit, writeToFailingDisk } from './failing-disk.ts';
import { measureGrowth } from './growth.ts';
import { openDashboard } from './open-dashboard.ts';

const seed = Number(process.env.SEED ?? 1);
const TIMEOUT_MS = 10 * 60_000;

setTimeout(() => {
  throw new Error(`The stress test timed out after ${TIMEOUT_MS} ms.`);
}, TIMEOUT_MS).unref();

async function runTrial(name: string, run: (server: TestServer) => Promise<object>) {
  console.log(`${name}…`);
  const server = await startServer({ env: MEMORY_LIMIT_ENV });
  try {
    const result = await run(server);
    const memory = process.platform === 'linux' && {
      peakMib: readProcessUsage(server.getPid()).peakMib,
    };
    console.log(`  passed ${JSON.stringify({ ...result, ...memory })}`);
  } finally {
    await server.stop();
  }
}

await runTrial(`8 writers, a faulty proxy and 50 kills, with seed ${seed}`, async (server) => {
  const proxy = await startFaultProxy(server.url);
  const dashboard = await openDashboard({ url: proxy.url, key: server.key });
  try {
    const counts = await writeThroughCrashes(server, proxy, { kills: 50, seed });
    const revisions = await readCurrentRevisions(server.client);
    await dashboard.expectRevisions(revisions);
    assertDatabaseIntegrity(server);
    return { ...counts, dashboardRows: revisions.size };
  } finally {
    await Promise.all([dashboard.close(), proxy.stop()]);
  }
});

if (hasPrlimit) {
  await runTrial('A disk that fills up', (server) => writeToFailingDisk(server, 5_000_000));
  await runTrial('A disk that rejects every write', (server) => writeToFailingDisk(server, 0));
} else {
  console.log('Skipped the disk trials, which need prlimit.');
}
await runTrial('Oversized and deep requests', sendOversizedRequests);
await runTrial('200 slow requests', sendSlowRequests);

console.log('Cost per byte of a body 16 times larger…');
console.log(`  passed ${JSON.stringify(await measureGrowth())}`);
