import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Client } from '#/core/api/client.ts';
import type { RouteResponse } from '#/core/api/wire.ts';
import { openWorkspace } from '#/core/api/workspace.ts';
import { formatHandoffKey, type Handoff } from '#/core/handoffs/handoff.ts';
import { createReplicaLoader, loadNewestRows } from '#/core/replica/replica-loader.ts';
import type { RowFilter } from '#/core/replica/row-filter.ts';
import { RowQuery } from '#/core/replica/row-query.ts';
import { buildHandoff, buildJournal, type Write } from '#/testing/builders.ts';
import { createMemoryService } from '#/testing/memory-service.ts';
import { buildForgedHandoff, buildSourceInput } from '#/testing/write-inputs.ts';
import { toListedHandoff } from './handoff-list.ts';

const createServiceClient = async (writes: Write[]) =>
  (await createMemoryService({ journal: buildJournal([['spec', 'One'], ...writes]) })).client;

const withSmallPages =
  (client: Client): Client =>
  (name, input) =>
    client(name, name === 'records' ? { ...input, limit: 2 } : input);

const withoutSearch =
  (client: Client): Client =>
  (name, input) =>
    client(name, name === 'records' ? { ...input, containing: undefined } : input);

async function listNewest(client: Client, filter: RowFilter, limit?: number) {
  const { replica, rows, total } = await loadNewestRows(await openWorkspace(client), filter, {
    limit,
  });
  return { handoffs: rows.map((row) => toListedHandoff(row, replica)), total };
}

async function listAll(client: Client, filter: RowFilter) {
  const replica = await createReplicaLoader(await openWorkspace(client))();
  return new RowQuery(replica, filter).read().map((row) => toListedHandoff(row, replica));
}

const step = fc.record({
  number: fc.nat(11),
  status: fc.constantFrom('proposed', 'blocked', 'closed' as const),
  cites: fc.oneof(fc.constantFrom('spec', 'absent'), fc.nat(11)),
  corrects: fc.option(fc.nat(11)),
});
const getHandoffName = (number: number) => ({
  project: number % 2 ? 'odd' : 'even',
  id: `h${number}`,
});

/** Generates handoffs that are created, revised, cited and corrected in any order. */
const handoffSequences = fc.array(step, { maxLength: 30, size: 'max' }).map((steps) => {
  const createdNumbers = new Set<number>();
  return steps.map(({ number, status, cites, corrects }): Handoff => {
    const pin = (other: number) => ({ key: formatHandoffKey(getHandoffName(other)), revision: 1 });
    const mayCorrect = corrects !== null && createdNumbers.has(corrects);
    createdNumbers.add(number);
    return buildHandoff('', {
      ...getHandoffName(number),
      status,
      evidence: [typeof cites === 'number' ? pin(cites) : { key: cites, revision: 1 }],
      ...(mayCorrect && { corrects: pin(corrects) }),
    });
  });
});

const filters = fc.record(
  {
    project: fc.constant('odd'),
    status: fc.constant(['blocked' as const]),
    attention: fc.constantFrom('any', 'corrected', 'evidence_changed', 'evidence_missing' as const),
  },
  { requiredKeys: [] },
);

test('returns the same first rows as a complete replica', async () => {
  const limits = fc.option(fc.integer({ min: 1, max: 4 }), { nil: undefined });
  await fc.assert(
    fc.asyncProperty(
      handoffSequences,
      filters,
      limits,
      fc.boolean(),
      async (writes, filter, limit, supportsSearch) => {
        const client = await createServiceClient(writes);
        const all = await listAll(client, filter);
        const service = withSmallPages(supportsSearch ? client : withoutSearch(client));
        const { handoffs, total } = await listNewest(service, filter, limit);
        expect(handoffs).toEqual(all.slice(0, limit));
        if (total === undefined) expect(all.length).toBeGreaterThan(handoffs.length);
        else expect(total).toBe(all.length);
      },
    ),
    { numRuns: 300 },
  );
});

test.each(['x'.repeat(200), 'a\0b'])(
  'returns no rows for an invalid project name',
  async (project) => {
    const client = await createServiceClient([buildHandoff('plan')]);
    expect(await listNewest(client, { project })).toEqual({ handoffs: [], total: 0 });
  },
);

const buildHandoffs = (project: string, count: number, fields: Partial<Handoff> = {}) =>
  Array.from({ length: count }, (_, n) => buildHandoff(`h${n}`, { project, ...fields }));

/** Records the keys in listing responses and the maximum number of concurrent requests. */
async function createRecordingClient(writes: Write[]) {
  const service = await createServiceClient(writes);
  const traffic = { listed: [] as string[], concurrency: 0, maxConcurrency: 0 };
  const client: Client = async (name, input) => {
    traffic.maxConcurrency = Math.max(traffic.maxConcurrency, ++traffic.concurrency);
    const response = await service(name, input);
    traffic.concurrency--;
    if (name === 'records')
      traffic.listed.push(...(response as RouteResponse<'records'>).records.map(({ key }) => key));
    return response;
  };
  return { client, traffic };
}

const buildCorrectionFields = (project: string) => ({
  corrects: { key: `handoff:${project}:absent`, revision: 1 },
});

test('searches for corrections only in the same project, back to the creation of the original', async () => {
  const { client, traffic } = await createRecordingClient([
    ...buildHandoffs('launch', 1000, buildCorrectionFields('launch')),
    buildHandoff('original'),
    buildHandoff('fix', { corrects: { key: 'handoff:launch:original', revision: 1 } }),
    buildHandoff('plain'),
    ...buildHandoffs('other', 99, buildCorrectionFields('other')),
    buildHandoff('original', { status: 'blocked' }),
  ]);
  const { handoffs, total } = await listNewest(client, {}, 1);
  expect(handoffs).toMatchObject([
    { key: 'handoff:launch:original', corrected_by: ['handoff:launch:fix'] },
  ]);
  expect(total).toBeUndefined();
  // The last page spans three sequences, so it includes two records older than the original.
  expect(traffic.listed.slice(100)).toEqual(
    ['fix', 'h999', 'h998'].map((id) => `handoff:launch:${id}`),
  );
});

test('does not search a project because another has many revised handoffs', async () => {
  const { client, traffic } = await createRecordingClient([
    ...buildHandoffs('large', 1000, buildCorrectionFields('large')),
    buildHandoff('late', { project: 'large' }),
    ...buildHandoffs('busy', 250),
    ...buildHandoffs('busy', 250),
    buildHandoff('late', { project: 'large' }),
  ]);
  expect((await listNewest(client, {}, 251)).handoffs).toHaveLength(251);
  expect(traffic.listed).toHaveLength(400);
});

test('limits concurrent requests when it searches many projects', async () => {
  const handoffs = [...'abcdefghij'].flatMap((project) => buildHandoffs(project, 20));
  const { client, traffic } = await createRecordingClient([...handoffs, ...handoffs]);
  expect((await listNewest(client, {}, 90)).handoffs).toHaveLength(90);
  expect(traffic.maxConcurrency).toBe(16);
});

test('finds a handoff that is re-pinned between two pages, and the pins that became stale', async () => {
  const client = await createServiceClient([...'abcde'].map((id) => buildHandoff(id)));
  let pageCount = 0;
  const withConcurrentWrite: Client = async (name, input) => {
    if (name === 'records' && ++pageCount === 2) {
      await client('command', buildSourceInput('spec', 'Two', 1));
      const repinned = buildForgedHandoff('a', { evidence: [{ key: 'spec', revision: 2 }] });
      await client('command', { ...repinned, expected_revision: 1 });
    }
    return client(name, input);
  };
  const { handoffs, total } = await listNewest(withSmallPages(withConcurrentWrite), {
    project: 'launch',
  });
  expect(handoffs).toEqual(await listAll(client, {}));
  expect([handoffs[0]?.key, total]).toEqual(['handoff:launch:a', 5]);
  expect(handoffs.map(({ stale_pins }) => stale_pins?.length)).toEqual([undefined, 1, 1, 1, 1]);
});
