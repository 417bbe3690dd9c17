import * as fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { buildAuthHeaders, errorBodySchema, LIMITS, ROUTES, type Route } from '#/core/api/wire.ts';
import { createStoreFixture } from '#/testing/conformance/store-fixture.ts';
import { createMemoryStore } from './db/memory-store.ts';
import { createService } from './service.ts';

const createFixture = () => createStoreFixture(createMemoryStore());
const command = { key: 'note', value: 'private words', expected_revision: 0, request_id: 'r' };
const buildPost = (body: BodyInit) => ({ method: 'POST', body, duplex: 'half' });
const buildCommandPost = (overrides: object) =>
  buildPost(JSON.stringify({ ...command, ...overrides }));

test.each<[string, string, RequestInit?]>([
  ['key: Use 1 to 128', '/v1/commands/', buildCommandPost({ key: 'a b' })],
  ['key: Use 1 to 128', '/v1/commands/', buildCommandPost({ key: 'a\n' })],
  ['request_id: Use 1 to 128', '/v1/commands/', buildCommandPost({ request_id: 'r'.repeat(129) })],
  ['value:', '/v1/commands/', buildCommandPost({ value: undefined })],
  ['expected_revision:', '/v1/commands/', buildCommandPost({ expected_revision: '0' })],
  ['expected_revision:', '/v1/commands/', buildCommandPost({ expected_revision: -1 })],
  ['"actor"', '/v1/commands/', buildCommandPost({ actor: 'someone-else' })],
  ['not valid JSON', '/v1/commands/', buildPost(JSON.stringify(command).slice(0, -1))],
  ['not valid JSON', '/v1/commands/', { method: 'POST' }],
  [
    'not UTF-8',
    '/v1/commands/',
    buildPost(Buffer.from(JSON.stringify({ ...command, value: 'é' }), 'latin1')),
  ],
  ['limit:', '/v1/events/?limit=5001'],
  ['limit:', '/v1/records/?limit=0'],
  ['after:', '/v1/events/?after=1.5'],
  ['wait:', '/v1/events/?wait=26'],
  ['values:', '/v1/records/?values=no'],
  ['prefix:', '/v1/records/?prefix=%00'],
  ['key:', '/v1/history/'],
  ['scope:', '/v1/keys/', buildPost('{"actor":"a","scope":"admin"}')],
])('responds 400 with %s for %s', async (reason, path, init) => {
  const { sendRaw, getWatermark } = await createFixture();
  const { status, json, text } = await sendRaw(path, init);
  expect([status, json.error.message]).toEqual([400, expect.stringContaining(reason)]);
  expect(text).not.toContain(command.value);
  expect(await getWatermark()).toBe(0);
});

test('masks keys and truncates long field names in an error', async () => {
  const { sendRaw, key } = await createFixture();
  const { status, text } = await sendRaw(
    '/v1/commands/',
    buildCommandPost({ [key]: 1, ['x'.repeat(1e6)]: 1 }),
  );
  expect(status).toBe(400);
  expect(text).not.toContain(key.slice(-43));
  expect(text.length).toBeLessThan(3000);
});

test('stops reading an unbounded body at the size limit', async () => {
  const { sendRaw } = await createFixture();
  let sentBytes = 0;
  const pull = (stream: ReadableStreamDefaultController) => {
    stream.enqueue(new Uint8Array(65_536));
    sentBytes += 65_536;
  };
  expect((await sendRaw('/v1/commands/', buildPost(new ReadableStream({ pull })))).status).toBe(
    413,
  );
  expect(sentBytes).toBeLessThan(LIMITS.commandBytes * 1.1);
});

test('responds 404 to an unknown path or method, and accepts a missing trailing slash', async () => {
  const { sendRaw } = await createFixture();
  expect((await sendRaw('/v1/nothing/')).status).toBe(404);
  expect((await sendRaw('/v1/commands/')).status).toBe(404);
  expect((await sendRaw('/v1/workspace')).status).toBe(200);
});

test('responds 503 to a store failure, and passes the cause only to onStoreError', async () => {
  const { store, key, url } = await createFixture();
  const cause = new Error('disk trouble at /private/path');
  const onStoreError = vi.fn();
  const { handle } = createService({ ...store, read: () => Promise.reject(cause) }, onStoreError);
  const response = await handle(
    new Request(`${url}/v1/events/`, { headers: buildAuthHeaders(key) }),
  );
  expect(response.status).toBe(503);
  expect(await response.text()).not.toContain('private');
  expect(onStoreError).toHaveBeenCalledWith(cause);
});

test('responds to arbitrary input with a valid body and no 5xx status', async () => {
  const { sendRaw, getWatermark } = await createFixture();
  const fields = [
    ...Object.keys(command),
    'keys',
    'values',
    'actor',
    'scope',
    'candidate',
    'confirm',
  ];
  const parameters = [
    'after',
    'before',
    'limit',
    'prefix',
    'key',
    'revision',
    'values',
    '__proto__',
  ];
  const anyObject = (names: string[]) =>
    fc.dictionary(fc.constantFrom(...names), fc.jsonValue({ stringUnit: 'binary' }), {
      maxKeys: 2,
    });
  const validBody = JSON.stringify(command);
  const anyBody = fc.oneof(
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.json(),
    anyObject(fields).map((object) => JSON.stringify(object)),
    anyObject(fields).map((overrides) => JSON.stringify({ ...command, ...overrides })),
    fc
      .tuple(fc.nat(validBody.length), fc.string())
      .map(([index, text]) => validBody.slice(0, index) + text + validBody.slice(index + 1)),
  );
  let writeCount = 0;

  async function checkResponse(route: Route, body: BodyInit, query: object) {
    const search = new URLSearchParams(
      Object.entries(query).map(([name, value]) => [name, JSON.stringify(value)]),
    );
    const init = { method: route.method, body: route.sends === 'body' ? body : undefined };
    const { status, json } = await sendRaw(`${route.path}?${search}`, init);
    expect([200, 400, 409, 413]).toContain(status);
    (status === 200 ? route.response : errorBodySchema).parse(json);
    if (json.replayed === false) writeCount++;
    expect(await getWatermark()).toBe(writeCount);
  }
  const anyRoute = fc.oneof(
    fc.constant(ROUTES.command),
    fc.constantFrom<Route>(...Object.values(ROUTES)),
  );
  await fc.assert(fc.asyncProperty(anyRoute, anyBody, anyObject(parameters), checkResponse), {
    numRuns: 1000,
  });
  expect(writeCount).toBeGreaterThan(0);
});
