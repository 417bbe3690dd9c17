import assert from 'node:assert/strict';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readProcessUsage } from '../../support/process-usage.ts';
import { generateWorkspace } from '../data/workspace.ts';
import type { HandoffDesk } from '../products/handoff-desk.ts';
import { timeWrites } from './list.ts';
import { FEW_SAMPLES, SAMPLES, type Scenario } from './scenario.ts';
import { sendRequest } from './send-request.ts';
import type { FollowOptions } from './waiting-clients.ts';

const CLIENT_COUNT = 8;
const WAITING_CLIENT_COUNT = 100;
const ROUND_MS = 3000;

export const creates: Scenario = async ({ product, dataset, closeTabs, sample, record }) => {
  await closeTabs();
  const { handoffs } = generateWorkspace({ ...dataset, size: 1000 });
  const before = await product.countStored();
  let count = 0;

  async function timeRound(): Promise<number> {
    const [start, countAtStart] = [performance.now(), count];
    const client = async () => {
      while (performance.now() - start < ROUND_MS) {
        const handoff = { ...handoffs[count % handoffs.length]!, id: `created-${count++}` };
        await sendRequest(product.url, product.buildCreateRequest(handoff));
      }
    };
    await Promise.all(Array.from({ length: CLIENT_COUNT }, client));
    return ((count - countAtStart) / (performance.now() - start)) * 1000;
  }

  const rates = await sample(FEW_SAMPLES, timeRound);
  assert.equal(
    (await product.countStored()) - before,
    count,
    'Expected one record per create request',
  );
  const name = `Creates by ${CLIENT_COUNT} clients`;
  record({ name, unit: 'a second', target: 2500 }, rates);
  // The first round includes JIT warm-up, which the median hides.
  record({ name: `${name}, first round`, unit: 'a second' }, [rates[0]!]);
};

/** Times writes while other clients long-poll the journal, each with its own key. */
export const waiters: Scenario<HandoffDesk> = async (context) => {
  const { url, client, api } = context.product;
  const keys = [];
  while (keys.length < WAITING_CLIENT_COUNT) {
    keys.push((await client('createKey', { actor: `agent-${keys.length}`, scope: 'read' })).key);
  }
  const tab = await context.getListTab();
  const first = await api.watermark();
  // `timeWrites` makes one more write than it times.
  const last = first + SAMPLES + 1;
  const clients = fork(new URL('waiting-clients.ts', import.meta.url));
  const exited = once(clients, 'exit');
  clients.send({ url, keys, first, last } satisfies FollowOptions);
  await Promise.race([once(clients, 'message'), exited]);
  const times = await timeWrites(context, tab);
  assert.equal((await exited)[0], 0, 'A waiting client failed');
  const name = `API write to visible, with ${WAITING_CLIENT_COUNT} waiting clients`;
  context.record({ name, unit: 'ms', target: 40 }, times);
};

/** Records the server's peak memory across all earlier scenarios. */
export const memory: Scenario = async ({ product, getListTab, record }) => {
  if (process.platform !== 'linux') return;
  await getListTab();
  record({ name: "Server's peak memory", unit: 'MiB', target: 200 }, [
    readProcessUsage(product.pid).peakMib,
  ]);
};
