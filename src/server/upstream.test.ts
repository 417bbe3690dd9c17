import type { IncomingMessage, RequestListener } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listenOnLoopback } from '#/testing/loopback.ts';
import { createUpstreamBackend } from './upstream.ts';

async function startUpstream(listener: RequestListener) {
  const requests: IncomingMessage[] = [];
  const upstream = await listenOnLoopback((request, response) => {
    requests.push(request);
    listener(request, response);
  });
  onTestFinished(upstream.stop);
  const backend = createUpstreamBackend(`${upstream.url}/api`);
  const send = (path: string, init?: RequestInit) =>
    backend.handle(new Request(`http://desk.test/team${path}`, init));
  return { ...upstream, requests, backend, send };
}

test('accepts plain HTTP only on loopback', () => {
  expect(() => createUpstreamBackend('http://desk.test')).toThrow('requires HTTPS');
  expect(() => createUpstreamBackend('https://desk.test')).not.toThrow();
});

test('forwards the key, drops cookies and forces the JSON content type', async () => {
  const { send, requests } = await startUpstream((_, response) => {
    const headers = { 'set-cookie': 'a=b', 'content-type': 'text/html', 'retry-after': '3' };
    response.writeHead(429, headers).end('<h1>Slow down</h1>');
  });
  const response = await send('/v1/events/?after=3', {
    headers: { authorization: 'Bearer k', cookie: 'c=d' },
  });
  await send('/v1/workspace/');

  expect(requests.map(({ url, headers }) => [url, headers.authorization, headers.cookie])).toEqual([
    ['/api/v1/events/?after=3', 'Bearer k', undefined],
    ['/api/v1/workspace/', undefined, undefined],
  ]);
  expect([response.status, Object.fromEntries(response.headers)]).toEqual([
    429,
    { 'cache-control': 'no-store', 'content-type': 'application/json', 'retry-after': '3' },
  ]);
});

test('neither follows nor forwards a redirect', async () => {
  const { send, requests } = await startUpstream((_, response) =>
    response.writeHead(307, { location: '/elsewhere' }).end(),
  );
  const response = await send('/v1/workspace/');
  expect([response.status, response.headers.get('location'), requests.length]).toEqual([
    503,
    null,
    1,
  ]);
});

test('responds 503 when the response to a write is lost', async () => {
  const { send } = await startUpstream((_, response) => response.destroy());
  expect((await send('/v1/commands/', { method: 'POST', body: '{}' })).status).toBe(503);
});

test('aborts a forwarded long poll on endLongPolls', { timeout: 20_000 }, async () => {
  const { send, requests, backend } = await startUpstream(() => undefined);
  const longPoll = send('/v1/events/?wait=25');
  await vi.waitUntil(() => requests.length > 0, 10_000);
  backend.endLongPolls();
  expect((await longPoll).status).toBe(503);
});
