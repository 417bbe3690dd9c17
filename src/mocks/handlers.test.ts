import { expect, it } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { retryCommand, sendCommand } from '#/core/api/write.ts';
import { startMockService } from '#/testing/mock-service.ts';

const createCommand = { key: 'notes', value: 'First', expected_revision: 0, request_id: 'create' };
const updateCommand = { key: 'notes', value: 'Mine', expected_revision: 1, request_id: 'update' };

async function startFixture() {
  const service = await startMockService();
  return { ...service, client: createClient({ url: service.url, key: service.key }) };
}

it('drops one response after the write is committed', async () => {
  const { client, faults } = await startFixture();
  faults.set('lost_response', true);
  expect(await sendCommand(client, createCommand)).toMatchObject({ outcome: 'unknown' });
  expect(await retryCommand(client, createCommand)).toMatchObject({
    outcome: 'saved',
    replayed: true,
  });
});

it('injects one concurrent edit before the next update', async () => {
  const { client, faults } = await startFixture();
  faults.set('concurrent_edit', true);
  await client('command', createCommand);
  await expect(client('command', updateCommand)).rejects.toMatchObject({
    code: 'revision_conflict',
  });
  expect((await client('batch', { keys: ['notes'] })).records).toMatchObject([
    {
      revision: 2,
      actor: 'other-actor',
      value: expect.stringMatching(/^First\n\nAdded by a concurrent edit/),
    },
  ]);
  await client('command', { ...updateCommand, expected_revision: 2 });
});

it.each([
  ['unavailable', 'unavailable'],
  ['offline', 'unreachable'],
  ['revoked_key', 'unauthenticated'],
] as const)('ends a long poll and rejects writes while %s is enabled', async (fault, code) => {
  const { client, faults } = await startFixture();
  const longPoll = client('events', { wait: 25 });
  await client('workspace', {});
  faults.set(fault, true);
  await expect(longPoll).rejects.toMatchObject({ code });
  await expect(client('command', createCommand)).rejects.toMatchObject({ code });
  faults.set(fault, false);
  expect(await client('events', {})).toMatchObject({ high_watermark: 0 });
});
