import assert from 'node:assert/strict';
import { buildAuthHeaders } from '#/core/api/wire.ts';
import { createMemoryService } from '#/testing/memory-service.ts';
import { COSTLY_BODIES } from './bad-requests.ts';

const BASE_SIZE = 60_000;
const FACTOR = 16;

/** Returns the CPU cost per byte of a 16× larger body: about 1 if linear, 16 if quadratic. */
export async function measureGrowth() {
  async function measureMinCpuTime(body: string): Promise<number> {
    const times = [];
    for (let round = 0; round < 7; round++) {
      const { fetch, url, key } = await createMemoryService();
      const send = (body: string) =>
        fetch(`${url}/v1/commands/`, { method: 'POST', headers: buildAuthHeaders(key), body });
      const before = process.cpuUsage();
      await send(body);
      // Another value under the same request id has to be compared with the first.
      await send(body.replace(/0(?=\D*$)/, '1'));
      const { user, system } = process.cpuUsage(before);
      times.push(user + system);
    }
    return Math.min(...times);
  }

  const growth: Record<string, number> = {};
  for (const [name, buildBody] of Object.entries(COSTLY_BODIES)) {
    const ratio =
      (await measureMinCpuTime(buildBody(BASE_SIZE * FACTOR))) /
      (await measureMinCpuTime(buildBody(BASE_SIZE))) /
      FACTOR;
    assert.ok(ratio < 5, `The cost per byte of ${name} grows ${ratio.toFixed(1)} times.`);
    growth[name] = Number(ratio.toFixed(1));
  }
  return growth;
}
