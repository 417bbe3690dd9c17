import { expect, test } from 'vitest';
import { createTestWorkspace } from '#/testing/test-workspace.ts';

const buildSources = (count: number) =>
  Array.from({ length: count }, (_, n): [string, number] => [`s${n}`, n]);

test('a replay overlaps its requests, fetches no page twice, and the next read is fresh', async () => {
  const { workspace, otherActor, intercept } = await createTestWorkspace(buildSources(950), {
    kind: 'core-only',
  });
  const cursors: string[] = [];
  let [inFlight, maxInFlight] = [0, 0];
  intercept(async (url, forward) => {
    maxInFlight = Math.max(maxInFlight, ++inFlight);
    const response = await forward().finally(() => inFlight--);
    if (response.ok) cursors.push(new URL(url).searchParams.get('after')!);
    return response;
  });

  const { records } = await workspace.call('records', { prefix: 's', limit: 5000 });
  expect(records.map(({ value }) => value)).toEqual(
    buildSources(950)
      .map(([, n]) => n)
      .reverse(),
  );
  expect(cursors.sort()).toEqual(['0', ...[1, 2, 3, 4, 5, 6, 7, 8, 9].map((n) => `${n}00`)]);
  expect(maxInFlight).toBe(3);

  await otherActor.write(['s0', 'changed']);
  expect((await workspace.call('batch', { keys: ['s0'] })).records).toMatchObject([
    { revision: 2 },
  ]);
});
