import { expect, test } from 'vitest';
import type { JournalEvent } from '#/core/api/wire.ts';
import { createWorkspace, deleteAbandonedImports, listWorkspaces } from '#/server/workspaces.ts';
import type { CreateStoreFixture } from './store-fixture.ts';

// The journal exceeds 500 events, so that its import takes two transactions.
const journal: JournalEvent[] = Array.from({ length: 510 }, (_, index) => ({
  sequence: index + 1,
  actor: `actor-${index % 3}`,
  request_id: `r${index}`,
  ...(index % 2 === 0 && { at: new Date(index * 1000).toISOString() }),
  record: { key: `k${index % 10}`, revision: Math.floor(index / 10) + 1, value: index },
}));
const lastEvent = journal.at(-1)!;
const owner = { name: 'Imported', actor: 'operator' };

export function defineImportTests(createFixture: CreateStoreFixture) {
  test('preserves sequences, actors and timestamps, and replays an imported request', async () => {
    const { store, createClientForKey } = await createFixture();
    const options = { ...owner, actor: 'actor-0', sample: true, journal };
    const client = createClientForKey((await createWorkspace(store, options)).key);
    expect((await client('events', { limit: 5000 })).events).toEqual(journal);
    expect((await client('workspace', {})).sample).toBe(true);
    const first = { key: 'k0', value: 0, expected_revision: 0, request_id: 'r0' };
    expect(await client('command', first)).toEqual({ event: journal[0], replayed: true });
  });

  test.each<[string, JournalEvent]>([
    ['a gap', { ...lastEvent, sequence: 511 }],
    ['a skipped revision', { ...lastEvent, record: { ...lastEvent.record, revision: 99 } }],
    ['a repeated event', { ...journal[0]!, sequence: 510 }],
    ['an actor with a quote', { ...lastEvent, actor: 'a"b' }],
    ['an invalid timestamp', { ...lastEvent, at: 'yesterday' }],
  ])('reports the sequence of %s, and deletes the partial import', async (_, invalidEvent) => {
    const { store } = await createFixture();
    const before = await store.listWorkspaces();
    const created = createWorkspace(store, { ...owner, journal: journal.with(-1, invalidEvent) });
    await expect(created).rejects.toThrow('Event 510 cannot be imported');
    expect(await store.listWorkspaces()).toEqual(before);
  });

  test('neither lists nor deletes a workspace while its import is running', async () => {
    const { store } = await createFixture();
    const isListed = async () => (await listWorkspaces(store)).some(({ name }) => name === 'Slow');
    async function* generateEvents() {
      yield* journal;
      expect(await isListed()).toBe(false);
      await deleteAbandonedImports(store);
    }
    await createWorkspace(store, { ...owner, name: 'Slow', journal: generateEvents() });
    expect(await isListed()).toBe(true);
  });

  test('deletes the rows of a killed import', async () => {
    const { store } = await createFixture();
    const expected = await store.listWorkspaces();
    await store.write('ws-killed', (transaction) =>
      transaction.createWorkspace({ name: 'Killed', sample: false, created_at: '2027-01-01' }),
    );
    await deleteAbandonedImports(store);
    expect(await store.listWorkspaces()).toEqual(expected);
  });

  test('rolls back a failed transaction without affecting a concurrent write', async () => {
    const { store, workspace_id, write, client } = await createFixture();
    const failing = store.write(workspace_id, async (transaction) => {
      const event = { key: 'note', revision: 1, actor: 'a', request_id: 'r', at: null, bytes: 1 };
      await transaction.appendEvent(event, '0');
      throw new Error('Failed on purpose');
    });
    const [{ event }] = await Promise.all([
      write('note', 1),
      expect(failing).rejects.toThrow('purpose'),
    ]);
    expect((await client('events', {})).events).toEqual([{ ...event, sequence: 1 }]);
  });
}
