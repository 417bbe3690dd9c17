import type { IncomingMessage } from 'node:http';
import { expect, test } from 'vitest';
import { isLocalClient } from './local-client.ts';

test.each([
  [true, '127.0.0.1', { host: '127.0.0.1:4870' }],
  [true, '::ffff:127.0.0.1', { host: 'LOCALHOST' }],
  [true, '::1', { host: '[::1]:4870' }],
  [false, '192.0.2.1', { host: 'localhost' }],
  [false, '127.0.0.1', { host: 'desk.test' }],
  [false, '127.0.0.1', { host: '127.0.0.1.desk.test' }],
  [false, '127.0.0.1', {}],
  [false, '127.0.0.1', { host: 'localhost', 'x-forwarded-proto': 'https' }],
  [false, '127.0.0.1', { host: 'localhost', forwarded: 'for=_hidden' }],
])('returns %s for address %s and headers %j', (expected, remoteAddress, headers) => {
  expect(isLocalClient({ socket: { remoteAddress }, headers } as IncomingMessage)).toBe(expected);
});

test('treats an HTTP/1.0 client as a proxy', () => {
  const request = {
    socket: { remoteAddress: '::1' },
    headers: { host: 'localhost' },
    httpVersion: '1.0',
  };
  expect(isLocalClient(request as IncomingMessage)).toBe(false);
});
