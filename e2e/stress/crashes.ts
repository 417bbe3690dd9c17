import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import * as fc from 'fast-check';
import { createClient, type Client } from '#/core/api/client.ts';
import { generateRequestId } from '#/core/api/ids.ts';
import type { JournalEvent } from '#/core/api/wire.ts';
import { retryCommand, sendCommand } from '#/core/api/write.ts';
import { formatHandoffKey } from '#/core/handoffs/handoff.ts';
import { buildHandoff } from '#/testing/builders.ts';
import type { Fault, FaultProxy } from '../support/fault-proxy.ts';
import type { TestServer } from '../support/server.ts';

const WRITER_COUNT = 8;
const FAULTS: (Fault | undefined)[] = ['drop-before', 'drop-after', '503', { delayMs: 30 }];

/** Runs writers through a faulty proxy while the server is killed `kills` times. */
export async function writeThroughCrashes(
  server: TestServer,
  proxy: FaultProxy,
  { kills, seed }: { kills: number; seed: number },
) {
  const randomInt = await createSeededRandom(seed);
  const acknowledged: JournalEvent[] = [];
  const counts = { kills: 0, retries: 0, replays: 0, conflicts: 0 };
  let isRunning = true;

  async function writeUntilStopped(client: Client): Promise<void> {
    const revisions = new Map<string, number>();
    while (isRunning) {
      // Four keys are contended throughout. The others are written during one server run only.
      const value = buildHandoff(
        randomInt(2) ? `contested-${randomInt(4)}` : `life-${counts.kills}`,
      );
      const key = formatHandoffKey(value);
      const expected_revision = revisions.get(key) ?? 0;
      const command = { key, value, expected_revision, request_id: generateRequestId() };
      let result = await sendCommand(client, command);
      for (; result.outcome === 'unknown'; counts.retries++) {
        await setTimeout(20);
        result = await retryCommand(client, command);
      }
      if (result.outcome === 'saved') {
        assert.deepEqual(result.event.record, { key, revision: expected_revision + 1, value });
        acknowledged.push(result.event);
        counts.replays += Number(result.replayed);
        revisions.set(key, expected_revision + 1);
      } else {
        assert.equal(result.error.code, 'revision_conflict');
        counts.conflicts++;
        revisions.set(key, Number(result.error.details.current_revision));
      }
    }
  }

  async function killRepeatedly(): Promise<void> {
    for (; counts.kills < kills; counts.kills++) {
      const targetCount = acknowledged.length + 10 + randomInt(60);
      while (isRunning && acknowledged.length < targetCount) await setTimeout(1);
      await server.kill('SIGKILL');
      await server.restart();
    }
  }

  const keys = Array.from({ length: WRITER_COUNT }, (_, n) =>
    server.createKey(`writer-${n}`, 'write'),
  );
  const clients = (await Promise.all(keys)).map((key) => createClient({ url: proxy.url, key }));
  proxy.failAll(({ path }) =>
    path.includes('/v1/') ? FAULTS[randomInt(4 * FAULTS.length)] : undefined,
  );
  const tasks = [killRepeatedly(), ...clients.map(writeUntilStopped)];
  await Promise.race(tasks).finally(() => (isRunning = false));
  await Promise.all(tasks);
  proxy.failAll();

  await assertJournalEquals(server.client, acknowledged);
  return { ...counts, acknowledged: acknowledged.length };
}

/** Asserts that the journal equals `acknowledged`, with no gap or duplicate. */
export async function assertJournalEquals(client: Client, acknowledged: JournalEvent[]) {
  const journal: JournalEvent[] = [];
  for (let hasMore = true; hasMore;) {
    const page = await client('events', { after: journal.length, limit: 5000 });
    journal.push(...page.events);
    hasMore = page.has_more;
  }
  assert.deepEqual(
    journal,
    acknowledged.toSorted((a, b) => a.sequence - b.sequence),
  );
  assert.equal(new Set(journal.map(({ request_id }) => request_id)).size, journal.length);

  const revisions = new Map<string, number>();
  for (const [index, { sequence, record }] of journal.entries()) {
    assert.deepEqual(
      [sequence, record.revision],
      [index + 1, (revisions.get(record.key) ?? 0) + 1],
    );
    revisions.set(record.key, record.revision);
  }
  assert.deepEqual(await readCurrentRevisions(client), revisions);
}

export async function readCurrentRevisions(client: Client): Promise<Map<string, number>> {
  const { records } = await client('records', { limit: 5000, values: 'false' });
  return new Map(records.map(({ key, revision }) => [key, revision]));
}

async function createSeededRandom(seed: number): Promise<(bound: number) => number> {
  const numbers = await fc.sample(fc.noBias(fc.nat()), { seed, numRuns: 10_000 });
  let index = 0;
  return (bound) => numbers[index++ % numbers.length]! % bound;
}
