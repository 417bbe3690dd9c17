import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatHandoffKey } from '#/core/handoffs/handoff.ts';
import { buildHandoff } from '#/testing/builders.ts';
import { createTestWorkspace } from '#/testing/test-workspace.ts';
import { getRowStalePins } from './attention.ts';
import { createReplicaLoader } from './replica-loader.ts';
import type { Replica } from './replica.ts';
import { RowQuery } from './row-query.ts';

const twoProjects = [buildHandoff('a'), buildHandoff('b', { project: 'other' })];

test('loads only the first requested project, and all projects once another is requested', async () => {
  const loadReplica = createReplicaLoader((await createTestWorkspace(twoProjects)).workspace);
  expect([...(await loadReplica('launch')).rows.keys()]).toEqual(['handoff:launch:a']);
  const whole = await loadReplica('other');
  expect(whole.rows.size).toBe(2);
  expect(await loadReplica('launch')).toBe(whole);
});

test.each(['x'.repeat(200), 'a\0b'])(
  'returns no rows for an invalid project name',
  async (name) => {
    const replica = await createReplicaLoader((await createTestWorkspace(twoProjects)).workspace)(
      name,
    );
    expect(new RowQuery(replica, { project: name }).read()).toEqual([]);
  },
);

const getHandoffName = (number: number) => ({
  project: number % 2 ? 'odd' : 'even',
  id: `h${number}`,
});
const writes = fc.array(
  fc.tuple(fc.nat(7), fc.nat(7)).map(([number, cited]) =>
    buildHandoff('', {
      ...getHandoffName(number),
      evidence: [{ key: formatHandoffKey(getHandoffName(cited)), revision: 1 }],
    }),
  ),
);

const getRowStates = (replica: Replica) =>
  new RowQuery(replica, { project: 'odd' })
    .read()
    .map((row) => [row.key, row.revision, row.attention, getRowStalePins(row, replica)]);

test("a project's replica flags pins to other projects like a complete replica", async () => {
  await fc.assert(
    fc.asyncProperty(writes, writes, async (before, after) => {
      const { workspace, otherActor } = await createTestWorkspace(before);
      const [loadProject, whole] = [createReplicaLoader(workspace), createReplicaLoader(workspace)];
      expect(getRowStates(await loadProject('odd'))).toEqual(getRowStates(await whole()));
      for (const handoff of after) await otherActor.write(handoff);
      expect(getRowStates(await loadProject('odd'))).toEqual(getRowStates(await whole()));
    }),
  );
});

test('loads a closed handoff pin into another project only after it reopens', async () => {
  const referrer = buildHandoff('a', { evidence: [{ key: 'handoff:other:b', revision: 1 }] });
  const { workspace, otherActor } = await createTestWorkspace([
    buildHandoff('b', { project: 'other' }),
    { ...referrer, status: 'closed' },
  ]);
  const loadReplica = createReplicaLoader(workspace);
  expect([...(await loadReplica('launch')).rows.keys()]).toEqual(['handoff:launch:a']);
  await otherActor.write(referrer);
  expect((await loadReplica('launch')).revisions.get('handoff:other:b')?.revision).toBe(1);
});

test("finds a pinned source whose key starts with 'handoff:'", async () => {
  const referrer = buildHandoff('a', { evidence: [{ key: 'handoff:notes', revision: 1 }] });
  const { workspace } = await createTestWorkspace([['handoff:notes', 'Plain text'], referrer]);
  const replica = await createReplicaLoader(workspace)('launch');
  expect(replica.rows.get('handoff:launch:a')?.attention).toEqual([]);
});
