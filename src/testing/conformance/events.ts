import { expect, test, vi } from 'vitest';
import { generateKey } from '#/core/api/key-format.ts';
import { buildAuthHeaders, LIMITS } from '#/core/api/wire.ts';
import { MAX_SIZE_VALUE, type CreateStoreFixture, type StoreFixture } from './store-fixture.ts';

/** Starts a long poll, and resolves once its first read has found no events. */
async function startLongPoll({ store }: StoreFixture, client: StoreFixture['client'], after = 0) {
  const read = vi.spyOn(store, 'read');
  const response = client('events', { after, wait: LIMITS.waitSeconds });
  response.catch(() => undefined);
  await vi.waitFor(() => expect(read).toHaveResolved(), { interval: 1, timeout: 10_000 });
  read.mockRestore();
  return { response };
}

export function defineEventTests(createFixture: CreateStoreFixture) {
  test('assigns gapless sequences from 1, even when some writes are rejected', async () => {
    const { write, client } = await createFixture();
    await Promise.allSettled(
      Array.from({ length: 240 }, (_, index) => write(`k${index >> 1}`, index)),
    );
    const first = await client('events', {});
    const rest = await client('events', { after: first.next_cursor, limit: 5000 });
    expect(first).toMatchObject({ next_cursor: 100, high_watermark: 120, has_more: true });
    expect(rest).toMatchObject({ next_cursor: 120, high_watermark: 120, has_more: false });
    const sequences = [...first.events, ...rest.events].map(({ sequence }) => sequence);
    expect(sequences).toEqual(Array.from({ length: 120 }, (_, index) => index + 1));
  });

  test('truncates pages of large values, and returns a cursor to the remainder', async () => {
    const { write, client } = await createFixture();
    for (let index = 0; index < 5; index++) await write(`k${index}`, MAX_SIZE_VALUE);
    for (let index = 1; index < 5; index++) await write('k0', MAX_SIZE_VALUE, index);
    expect(await client('events', {})).toMatchObject({ next_cursor: 4, has_more: true });
    expect((await client('records', {})).next_cursor).toBe(3);
    expect((await client('records', { values: 'false' })).next_cursor).toBeNull();
    expect((await client('history', { key: 'k0' })).next_cursor).toBe(6);
  });

  test('returns an empty page when a long poll times out', async () => {
    const { write, client } = await createFixture();
    await write('note', 1);
    const emptyPage = { events: [], next_cursor: 1, high_watermark: 1, has_more: false };
    expect(await client('events', { after: 1, wait: 1 })).toEqual(emptyPage);
  });

  test('responds immediately to a cursor above the watermark', async () => {
    const { client } = await createFixture();
    const emptyPage = { events: [], next_cursor: 7, high_watermark: 0, has_more: false };
    expect(await client('events', { after: 7, wait: 25 })).toEqual(emptyPage);
  });

  test('ends a long poll only for a new event in its workspace', async () => {
    const [fixture, other] = [await createFixture(), await createFixture()];
    const { response } = await startLongPoll(fixture, fixture.client);
    await other.write('theirs', 1);
    await fixture.addMember('newcomer', 'read');
    const { event } = await fixture.write('ours', 1);
    expect((await response).events).toEqual([event]);
  });

  test('checks the key and workspace of each long poll that shares a query', async () => {
    const [fixture, other] = [await createFixture(), await createFixture()];
    const [activeMember, revokedMember] = [
      await fixture.addMember('one', 'read'),
      await fixture.addMember('two', 'read'),
    ];
    const longPolls = [];
    for (const { client } of [revokedMember, fixture, activeMember]) {
      longPolls.push(await startLongPoll(fixture, client));
    }
    const otherLongPoll = await startLongPoll(other, other.client);
    await fixture.client('revokeKey', { credential_id: revokedMember.credential_id });
    const [result, otherResult] = await Promise.all([
      fixture.write('ours', 1),
      other.write('theirs', 1),
    ]);

    await expect(longPolls[0]!.response).rejects.toMatchObject({ code: 'unauthenticated' });
    for (const { response } of longPolls.slice(1)) {
      expect((await response).events).toEqual([result.event]);
    }
    expect((await otherLongPoll.response).events).toEqual([otherResult.event]);
  });

  test.for(['revoked', 'rotated', 'deleted'] as const)(
    'ends a long poll with 401 when its key is %s',
    async (action) => {
      const fixture = await createFixture();
      const { client, credential_id } = await fixture.addMember('reader', 'read');
      const { principal: expected_principal } = await client('workspace', {});
      const { response } = await startLongPoll(fixture, client);
      await {
        revoked: () => fixture.client('revokeKey', { credential_id }),
        rotated: () =>
          client('rotateKey', {
            candidate: generateKey().key,
            request_id: 'r',
            expected_principal,
          }),
        deleted: () => fixture.client('deleteWorkspace', { confirm: fixture.workspace_id }),
      }[action]();
      await expect(response).rejects.toMatchObject({ code: 'unauthenticated' });
    },
  );

  test('limits a key to 256 concurrent long polls, not counting aborted ones', async () => {
    const { sendRaw, addMember, write } = await createFixture();
    const headers = buildAuthHeaders((await addMember('tabs', 'read')).key);
    const controllers = Array.from(
      { length: LIMITS.waitersPerKey + 1 },
      () => new AbortController(),
    );
    const longPolls = controllers.map(({ signal }) =>
      sendRaw('/v1/events/?wait=25', { headers, signal }),
    );
    const rateLimited = await Promise.race(longPolls);
    expect([rateLimited.status, rateLimited.headers.get('retry-after')]).toEqual([429, '5']);
    expect((await sendRaw('/v1/events/?after=1&wait=25')).status).toBe(200);

    for (const controller of controllers) controller.abort();
    const settled = await Promise.allSettled(longPolls);
    expect(settled.filter(({ status }) => status === 'rejected')).toHaveLength(256);
    await write('note', 1);
    expect((await sendRaw('/v1/events/?wait=25', { headers })).status).toBe(200);
  });
}
