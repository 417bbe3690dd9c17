import assert from 'node:assert/strict';
import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import { buildAuthHeaders, LIMITS } from '#/core/api/wire.ts';
import type { TestServer } from '../support/server.ts';

/** Limits the server's heap, so that a request that uses too much memory crashes it. */
export const MEMORY_LIMIT_ENV = { NODE_OPTIONS: '--max-old-space-size=128' };

const buildCommand = (value: string) =>
  `{"key":"k","expected_revision":0,"request_id":"r","value":${value}}`;
const repeatToSize = (text: string, size: number) => text.repeat(size / text.length);
const buildProperties = (size: number) =>
  Array.from({ length: size / 12 }, (_, n) => `"${n}":0`).join();

/** Builders for request bodies of about `size` bytes that are expensive to parse. */
export const COSTLY_BODIES: Record<string, (size: number) => string> = {
  'deep nesting': (size) => buildCommand(repeatToSize('[', size)),
  'tiny objects': (size) => buildCommand(`[${repeatToSize('{},', size)}0]`),
  'many nests': (size) =>
    buildCommand(`[${repeatToSize(`${'['.repeat(60)}${']'.repeat(60)},`, size)}0]`),
  'many properties': (size) => buildCommand(`{${buildProperties(size)}}`),
  'unknown fields': (size) => buildCommand(`0,${buildProperties(size)}`),
  escapes: (size) => buildCommand(`"${repeatToSize('\\"', size)}"`),
  'an open string': (size) => buildCommand(`"${repeatToSize('\\\\', size)}`),
  'a long number': (size) => buildCommand(repeatToSize('9', size)),
};

/** Concurrently sends each costly body just under the size limit, and two bodies over it. */
export async function sendOversizedRequests({ url, key, client }: TestServer) {
  async function postForStatus(body: string, extraHeaders = {}): Promise<number> {
    const headers = { ...buildAuthHeaders(key), ...extraHeaders };
    const clientRequest = request(`${url}/v1/commands/`, { method: 'POST', headers, agent: false });
    // The request is never ended, so the server responds only if it stops reading at the limit.
    clientRequest.on('error', () => undefined).write(body);
    const [{ statusCode }] = await once(clientRequest, 'response');
    clientRequest.destroy();
    return statusCode;
  }
  const bodies = Object.values(COSTLY_BODIES).map((buildBody) =>
    buildBody(LIMITS.commandBytes - 1000),
  );
  const [declared, undeclared, ...costly] = await Promise.all([
    postForStatus('{', { 'content-length': 10_000_000_000 }),
    postForStatus(' '.repeat(LIMITS.commandBytes + 1)),
    ...bodies.map((body) => postForStatus(body, { 'content-length': body.length })),
  ]);
  assert.deepEqual([declared, undeclared], [413, 413]);
  for (const status of costly) assert.ok(status === 400 || status === 413, `Status ${status}`);
  assert.equal((await client('events', {})).high_watermark, 0);
  return { refused: costly.length + 2 };
}

/** Checks that clients sending 1 byte per second are disconnected while others are served. */
export async function sendSlowRequests({ url, key, client }: TestServer) {
  const { hostname, port, host } = new URL(url);
  const started = performance.now();
  async function measureSecondsUntilClose(requestPrefix: string): Promise<number> {
    const socket = connect(Number(port), hostname).on('error', () => undefined);
    socket.resume().write(`POST /v1/commands/ HTTP/1.1\r\nhost: ${host}\r\n${requestPrefix}`);
    const interval = setInterval(() => socket.write('x'), 1000);
    await new Promise((resolve) => socket.once('close', resolve));
    clearInterval(interval);
    return Math.round((performance.now() - started) / 1000);
  }
  const measureSlowestClose = async (requestPrefix: string) =>
    Math.max(
      ...(await Promise.all(
        Array.from({ length: 100 }, () => measureSecondsUntilClose(requestPrefix)),
      )),
    );

  const [headerSeconds, bodySeconds] = await Promise.all([
    measureSlowestClose('x-slow: '),
    measureSlowestClose(`authorization: Bearer ${key}\r\ncontent-length: 100000\r\n\r\n`),
    client('workspace', {}),
  ]);
  assert.ok(headerSeconds < 20 && bodySeconds < 40);
  return { headerSeconds, bodySeconds };
}
