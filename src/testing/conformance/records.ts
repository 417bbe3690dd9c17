import { expect, test } from 'vitest';
import type { RouteInput } from '#/core/api/wire.ts';
import { MAX_SIZE_VALUE, type CreateStoreFixture } from './store-fixture.ts';

export function defineRecordTests(createFixture: CreateStoreFixture) {
  test("returns a record's latest revision, with its last actor and its creator", async () => {
    const { write, addMember, client } = await createFixture();
    await write('note', 'first');
    const { event } = await write('note', 'second', 1, (await addMember('agent', 'write')).client);
    const metadata = {
      key: 'note',
      revision: 2,
      sequence: 2,
      actor: 'agent',
      at: event.at,
      created_by: 'owner',
    };
    const page = { next_cursor: null, watermark: 2 };
    expect(await client('records', {})).toEqual({
      records: [{ ...metadata, value: 'second' }],
      ...page,
    });
    expect(await client('records', { values: 'false' })).toEqual({ records: [metadata], ...page });
  });

  test.each<[RouteInput<'records'>, string[], number | null]>([
    [{}, ['a_1', 'b', 'A_2', 'ax3'], null],
    [{ limit: 4 }, ['a_1', 'b', 'A_2', 'ax3'], null],
    [{ limit: 2 }, ['a_1', 'b'], 4],
    [{ limit: 2, before: 4 }, ['A_2', 'ax3'], null],
    [{ before: 0 }, [], null],
    [{ prefix: 'a_' }, ['a_1'], null],
    [{ prefix: '%' }, [], null],
    [{ prefix: "é'" }, [], null],
    [{ exclude_prefix: 'a' }, ['b', 'A_2'], null],
    [{ prefix: 'a', exclude_prefix: 'a_' }, ['ax3'], null],
    [{ prefix: '', exclude_prefix: '', limit: 1 }, ['a_1'], 5],
  ])('listing %j returns %j', async (query, keys, cursor) => {
    const { write, client } = await createFixture();
    for (const key of ['a_1', 'ax3', 'A_2', 'b']) await write(key, 1);
    await write('a_1', 2, 1);
    const { records, next_cursor } = await client('records', query);
    expect([records.map(({ key }) => key), next_cursor]).toEqual([keys, cursor]);
  });

  test.each<[RouteInput<'records'>, string[], number | null]>([
    [{ containing: '"tag":"é%"' }, ['b', 'a'], null],
    [{ containing: '"tag":"é%"', limit: 1, values: 'false' }, ['b'], 3],
    [{ containing: 'é%', prefix: 'a' }, ['a'], null],
    [{ containing: 'É' }, ['c'], null],
    [{ containing: '_' }, [], null],
    [{ containing: '' }, ['d', 'b', 'c', 'a'], null],
  ])('searching current values with %j returns %j', async (query, keys, cursor) => {
    const { write, client } = await createFixture();
    for (const [key, tag] of Object.entries({ a: 'é%', c: 'Éx', b: 'é%', d: 'é%' })) {
      await write(key, { tag });
    }
    await write('d', { tag: 'changed' }, 1);
    const { records, next_cursor } = await client('records', query);
    expect([records.map(({ key }) => key), next_cursor]).toEqual([keys, cursor]);
  });

  test('searches only the sequences between search.after and before', async () => {
    const { write, store, workspace_id } = await createFixture();
    for (const key of 'abcd') await write(key, 'found');
    const query = { before: 4, limit: 9, search: { after: 1, text: 'found' } };
    const rows = await store.read(workspace_id, (snapshot) => snapshot.listRecords(query));
    expect(rows.map(({ key }) => key)).toEqual(['c', 'b']);
  });

  test.each<[Omit<RouteInput<'history'>, 'key'>, number[], number | null]>([
    [{}, [3, 2, 1], null],
    [{ limit: 2 }, [3, 2], 3],
    [{ before: 3 }, [1], null],
    [{ revision: 2, limit: 1 }, [2], 3],
    [{ revision: 9 }, [3, 2, 1], null],
    [{ revision: 0 }, [], null],
  ])('history with %j returns revisions %j', async (query, revisions, cursor) => {
    const { write, client } = await createFixture();
    for (const index of [0, 1, 2])
      for (const key of ['note', 'other']) await write(key, index + 1, index);
    const { events, next_cursor } = await client('history', { key: 'note', ...query });
    const expected = revisions.map((revision) => ({ key: 'note', revision, value: revision }));
    expect([events.map(({ record }) => record), next_cursor]).toEqual([expected, cursor]);
  });

  test('returns a batch in request order without duplicates, and lists missing keys', async () => {
    const { write, client } = await createFixture();
    for (const key of ['1', '01', 'b']) await write(key, key);
    expect(await client('batch', { keys: ['b', 'B', '01', 'b'] })).toMatchObject({
      records: [{ value: 'b' }, { value: '01' }],
      missing: ['B'],
      watermark: 3,
    });
    expect(await client('batch', { keys: [] })).toEqual({ records: [], missing: [], watermark: 3 });
  });

  test('reads a consistent snapshot during concurrent writes', async () => {
    const { write, client } = await createFixture();
    let isWriting = true;
    const writing = (async () => {
      for (let index = 0; index < 40; index++) await write('counter', index + 1, index);
    })().finally(() => (isWriting = false));
    while (isWriting) {
      const { records, watermark } = await client('batch', { keys: ['counter'] });
      expect(records[0]?.value ?? 0).toBe(watermark);
      await new Promise(setImmediate);
    }
    await writing;
  });

  test('limits a batch to 1,000 keys and 16 MiB of values', async () => {
    const { write, client } = await createFixture();
    const keys = Array.from({ length: 1001 }, (_, index) => `${index}`.padEnd(128, '-'));
    const buildLimitError = (limit: string) => ({
      code: 'too_large',
      message: expect.stringContaining(limit),
    });
    for (const key of keys.slice(0, 17)) await write(key, MAX_SIZE_VALUE);

    await expect(client('batch', { keys })).rejects.toMatchObject(buildLimitError('1,000 keys'));
    await expect(client('batch', { keys: keys.slice(0, 17) })).rejects.toMatchObject(
      buildLimitError('16,777,216'),
    );
    expect((await client('batch', { keys: keys.slice(1) })).records).toHaveLength(16);
    expect(
      (await client('batch', { keys: keys.slice(0, 17), values: false })).records,
    ).toHaveLength(17);
  });
}
