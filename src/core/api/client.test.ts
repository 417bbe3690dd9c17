import { afterEach, describe, expect, test, vi } from 'vitest';
import { createClient } from './client.ts';
import { generateKey } from './key-format.ts';
import { retryCommand, sendCommand } from './write.ts';

const { key } = generateKey();
const command = { key: 'spec', value: 'text', expected_revision: 0, request_id: 'first' };
const event = {
  sequence: 1,
  actor: 'a',
  request_id: 'first',
  record: { key: 'spec', revision: 1, value: 'text' },
};
const saved = () => Response.json({ event, replayed: false });
const status =
  (status: number, body = '', headers = {}) =>
  () =>
    new Response(body, { status, headers });

function createStubClient(...responses: (() => Response)[]) {
  const fetch = vi.fn(async () => (responses.length > 1 ? responses.shift()! : responses[0]!)());
  return Object.assign(createClient({ url: 'http://desk.test', key, fetch }), { fetch });
}

afterEach(() => vi.useRealTimers());

describe('the outcome of a write', () => {
  test('is saved when the response parses', async () => {
    expect(await sendCommand(createStubClient(saved), command)).toEqual({
      outcome: 'saved',
      event,
      replayed: false,
    });
  });

  test.each([
    [400, 'invalid_request'],
    [401, 'unauthenticated'],
    [403, 'forbidden'],
    [409, 'revision_conflict'],
    [413, 'too_large'],
    [422, 'invalid_request'],
  ])('is refused on %i, whatever the body', async (code, expectedCode) => {
    const result = await sendCommand(createStubClient(status(code, '<h1>No</h1>')), command);
    expect(result).toMatchObject({ outcome: 'refused', error: { code: expectedCode } });
  });

  test.each([
    ['a 500', status(500)],
    [
      'a 503 that claims a conflict',
      status(503, '{"error":{"code":"revision_conflict","message":"x"}}'),
    ],
    ['a proxy timeout', status(408)],
    ['a login page', status(200, '<html>')],
    ['a response of another shape', status(200, '{"ok":true}')],
    [
      'a dropped connection',
      (): Response => {
        throw new TypeError('fetch failed');
      },
    ],
  ])('is unknown on %s', async (_, respond) => {
    expect((await sendCommand(createStubClient(respond), command)).outcome).toBe('unknown');
  });

  test('is unknown when the request times out', async () => {
    const fetch = (_: string, { signal }: RequestInit) =>
      new Promise<Response>((_, reject) => signal!.addEventListener('abort', reject));
    const result = await sendCommand(
      createClient({ url: 'http://desk.test', key, fetch, timeoutMs: 1 }),
      command,
    );
    expect(result).toMatchObject({
      outcome: 'unknown',
      error: { message: /did not respond within/ },
    });
  });

  test('stays unknown when a retry gets 401, 403 or 404, and is resolved by a conflict', async () => {
    for (const code of [401, 403, 404]) {
      expect((await retryCommand(createStubClient(status(code)), command)).outcome).toBe('unknown');
    }
    expect((await retryCommand(createStubClient(status(409)), command)).outcome).toBe('refused');
  });
});

test('waits as long as Retry-After says', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const client = createStubClient(status(429, '', { 'retry-after': '2' }), saved);
  const result = sendCommand(client, command);
  await vi.advanceTimersByTimeAsync(1999);
  expect(client.fetch).toHaveBeenCalledOnce();
  await vi.runAllTimersAsync();
  expect((await result).outcome).toBe('saved');
});

test('fails immediately when Retry-After exceeds the limit', async () => {
  const result = await sendCommand(
    createStubClient(status(429, '', { 'retry-after': '3600' })),
    command,
  );
  expect(result).toMatchObject({ outcome: 'refused', error: { code: 'rate_limited' } });
});

test('keeps a reflected key out of the error', async () => {
  const body = JSON.stringify({
    error: { code: 'forbidden', message: `No: ${key}`, details: { key } },
  });
  const error = await createStubClient(status(403, body))('workspace', {}).catch((error) => error);
  expect(error.message).toBe('No: [key]');
  expect(JSON.stringify(error)).not.toContain(key);
});
