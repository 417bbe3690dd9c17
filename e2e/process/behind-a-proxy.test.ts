import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { json } from 'node:stream/consumers';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { buildAuthHeaders } from '#/core/api/wire.ts';
import { startCoreOnlyService } from '#/testing/core-only-service.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { startServe, startServer } from '../support/server.ts';

const server = await startServer({ args: ['--base-path', 'team/handoffs', '--log-requests'] });
const proxy = await startFaultProxy(server.url);
afterAll(() => Promise.all([proxy.stop(), server.stop()]));

const { origin } = new URL(proxy.url);
const note = {
  key: 'note',
  value: 'private words '.repeat(200),
  expected_revision: 0,
  request_id: 'r1',
};
const { event } = await server.client('command', note);

test.each([
  '/',
  '/index.html',
  '/handoffs/a.b/c.js',
  '/sources/orgwf:run:1.json',
  '/sources/v1/',
  '/..%2f..%2fpackage.json',
])('%s is the page, based on the base path, under a strict policy', async (path) => {
  const response = await fetch(proxy.url + path);
  expect(await response.text()).toContain('<base href="/team/handoffs/"');
  expect(response.headers.get('cache-control')).toBe('no-cache');
  expect(response.headers.get('content-security-policy')).toContain(
    "script-src 'self' 'wasm-unsafe-eval';",
  );
});

test.each([
  ['/', 307],
  ['/team/handoffs', 307],
  ['/healthz', 200],
  ['/team/handoffs/healthz', 200],
  ['/team/handoffs/openapi.json', 200],
  ['/team/handoffs/v1/workspace/', 401],
  ['/team/handoffs/v1/nothing/', 404],
  ['/team/handoffs/assets/gone.js', 404],
  ['/v1/workspace/', 404],
])('%s returns %i', async (path, status) => {
  const response = await fetch(origin + path, { redirect: 'manual' });
  const location = status === 307 ? '/team/handoffs/' : null;
  expect([response.status, response.headers.get('location')]).toEqual([status, location]);
});

test('an asset is cached as immutable, and sent in the best encoding that is accepted', async () => {
  const script = /src="\.(.*?)"/.exec(await (await fetch(`${proxy.url}/`)).text())![1];
  const texts = new Set();
  for (const [accepted, sent] of [
    ['gzip, br', 'br'],
    ['gzip, br;q=0', 'gzip'],
    ['identity', null],
  ]) {
    const response = await fetch(proxy.url + script, { headers: { 'accept-encoding': accepted! } });
    expect(response.headers.get('content-encoding')).toBe(sent);
    expect(response.headers.get('content-type')).toContain('javascript');
    expect(response.headers.get('cache-control')).toContain('immutable');
    texts.add(await response.text());
  }
  expect(texts.size).toBe(1);
});

test('API responses are compressed for remote clients only, never cached, and not shared across origins', async () => {
  const headers = { ...buildAuthHeaders(server.key), origin: 'http://elsewhere.test' };
  for (const [url, encoding] of [
    [proxy.url, 'gzip'],
    [server.url, null],
  ]) {
    const response = await fetch(`${url}/v1/events/`, { headers });
    expect((await response.json()).events).toEqual([event]);
    expect(response.headers.get('content-encoding')).toBe(encoding);
    expect(response.headers.get('cache-control')).toBe('no-store');
    expect([...response.headers.keys()].join()).not.toContain('access-control');
  }
});

test('only a local client learns how to run this installation', async () => {
  const { command, args } = await (await fetch(`${server.url}/installation.json`)).json();
  expect(execFileSync(command, [...args, 'mcp', '--help']).toString()).toContain('MCP server');
  expect((await fetch(`${proxy.url}/installation.json`)).status).toBe(404);
});

test('a log line names the route, and no key or content', async () => {
  await fetch(`${server.url}/sources/private-name?key=${server.key}`);
  await server.client('history', { key: 'private-name' });
  await vi.waitUntil(() => server.getLog().includes('GET /v1/history/ 200'), 10_000);
  for (const line of server.getLog().trim().split('\n')) {
    expect(line).toMatch(/^\S+Z [A-Z]+ \S+ (\d+|aborted) \d+ms$/);
  }
  expect(server.getLog()).not.toMatch(/private|hd_/);
});

test('SIGTERM ends long polls, completes a write in progress, and exits with 0', async () => {
  const stopping = await startServer();
  onTestFinished(stopping.stop);
  // "100 Continue" shows that the server has accepted the request.
  async function startRequest(method: string, path: string) {
    const headers = { ...buildAuthHeaders(stopping.key), expect: '100-continue' };
    const sent = request(stopping.url + path, { method, headers });
    const body = once(sent, 'response').then(([response]) => json(response));
    await once(sent, 'continue');
    return { sent, body };
  }
  const wait = await startRequest('GET', '/v1/events/?wait=25');
  const write = await startRequest('POST', '/v1/commands/');
  wait.sent.end();

  const exited = stopping.kill('SIGTERM');
  expect(await wait.body).toMatchObject({ events: [] });
  write.sent.end(JSON.stringify(note));
  expect(await write.body).toMatchObject({ event: { sequence: 1 } });
  expect(await exited).toBe(0);
});

test('--upstream serves the page and forwards the API', async () => {
  const upstream = await startCoreOnlyService({ rateLimitEvery: 2 });
  const proxyServer = await startServe({
    args: ['--upstream', `${upstream.url}/v1/`, '--base-path', '/x/'],
  });
  onTestFinished(async () => void (await Promise.all([proxyServer.end(), upstream.stop()])));

  const client = createClient({ url: proxyServer.url, key: upstream.key });
  await client('command', note);
  expect((await client('events', {})).events.at(-1)?.record.value).toBe(note.value);
  expect(await (await fetch(`${proxyServer.url}/handoffs`)).text()).toContain('<base href="/x/"');
});
