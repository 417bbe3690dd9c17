import { describe, expect, test } from 'vitest';
import { createClient, type Client } from '#/core/api/client.ts';
import type { RouteInput } from '#/core/api/wire.ts';
import { openWorkspace } from '#/core/api/workspace.ts';
import { buildHandoff, buildJournal, type Write } from '#/testing/builders.ts';
import { createCoreOnlyService } from '#/testing/core-only-service.ts';
import { createMemoryService } from '#/testing/memory-service.ts';
import { createTestWorkspace, SERVICE_KINDS } from '#/testing/test-workspace.ts';
import { createReplicaLoader } from './replica-loader.ts';
import { ReplicaSync } from './replica-sync.ts';

const many = Array.from({ length: 260 }, (_, n) => buildHandoff(`h${n}`));

describe.each(SERVICE_KINDS)('on a %s service', (kind) => {
  test('a write during the load is not lost, and keeps its author', async () => {
    const { workspace, otherActor } = await createTestWorkspace([['spec', 'v1'], ...many], {
      kind,
    });
    const sync = new ReplicaSync(workspace);
    await sync.start();
    expect(sync.replica.rows.has('handoff:launch:h0')).toBe(false);

    await otherActor.write(
      buildHandoff('h0', { summary: 'Changed', contributed_by: 'otherActor' }),
    );
    await sync.loadRest();
    expect(sync.replica.isComplete).toBe(false);
    await sync.catchUp();

    expect(sync.replica).toMatchObject({
      isComplete: true,
      counts: { total: 260, needingAttention: 0 },
    });
    expect(sync.replica.rows.get('handoff:launch:h0')).toMatchObject({
      revision: 2,
      actor: 'otherActor',
      created_by: 'agent',
    });
  });

  test('a load that fails resumes where it stopped', async () => {
    const { workspace, intercept } = await createTestWorkspace([['spec', 'v1'], ...many], { kind });
    const refresh = createReplicaLoader(workspace);
    let requests = 0;
    intercept(async (_, forward) =>
      ++requests === 2 ? new Response('', { status: 503 }) : forward(),
    );
    await expect(refresh()).rejects.toMatchObject({ code: 'unavailable' });
    expect((await refresh()).counts.total).toBe(260);
  });

  test.each<[string, Write[]]>([
    ['is shorter', [buildHandoff('kept')]],
    [
      'has grown again past the same sequence',
      [buildHandoff('kept'), buildHandoff('x'), buildHandoff('y'), buildHandoff('z')],
    ],
  ])('a restored journal that %s replaces the replica', async (_, restored) => {
    const create = kind === 'bundled' ? createMemoryService : createCoreOnlyService;
    let service = await create({
      journal: buildJournal([buildHandoff('kept'), buildHandoff('lost')]),
    });
    const fetch = (url: string, init: RequestInit) =>
      service.fetch(url, {
        ...init,
        headers: { ...init.headers, authorization: `Bearer ${service.key}` },
      });
    const refresh = createReplicaLoader(await openWorkspace(createClient({ ...service, fetch })));
    expect((await refresh()).rows.has('handoff:launch:lost')).toBe(true);

    service = await create({ journal: buildJournal(restored) });
    const replica = await refresh();
    expect(replica.rows.has('handoff:launch:lost')).toBe(false);
    expect(replica.counts.total).toBe(restored.length);
  });
});

test('a large load comes in two halves, and is not complete while one has failed', async () => {
  const count = 2100;
  const journal = buildJournal(Array.from({ length: count }, (_, n) => buildHandoff(`h${n}`)));
  const { client } = await createMemoryService({ journal });
  const requestedCursors: unknown[] = [];
  const olderHalfFailsOnce: Client = (name, input) => {
    const { prefix, before } = input as RouteInput<'records'>;
    const isThird = prefix !== undefined && requestedCursors.push(before) === 3;
    return isThird ? Promise.reject(new Error('Cut off')) : client(name, input);
  };
  const sync = new ReplicaSync(await openWorkspace(olderHalfFailsOnce));
  await sync.start();
  await sync.catchUp();
  await expect(sync.loadRest()).rejects.toThrow('Cut off');
  expect(sync.replica.counts.total).toBe(count - 1024);
  expect(sync.replica.isComplete).toBe(false);

  await sync.loadRest();
  expect(sync.replica).toMatchObject({ isComplete: true, counts: { total: count } });
  expect(requestedCursors).toEqual([undefined, 2051, 1025, 1051, 1025, 25]);
  const sequences = sync.replica.newestRows.read().map(({ sequence }) => sequence);
  expect(sequences).toEqual(journal.map(({ sequence }) => sequence).reverse());
});
