import type { RequestListener } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { listenOnLoopback } from '#/testing/loopback.ts';

async function connectToListener(listener: RequestListener, timeoutMs?: number) {
  const { url, stop } = await listenOnLoopback(listener);
  onTestFinished(stop);
  return createClient({ url, key: 'key', timeoutMs });
}

test('follows no redirect', async () => {
  const paths: unknown[] = [];
  const client = await connectToListener((request, response) => {
    paths.push(request.url);
    response.writeHead(307, { location: '/elsewhere' }).end();
  });
  await expect(client('workspace', {})).rejects.toMatchObject({ code: 'unreachable' });
  expect(paths).toEqual(['/v1/workspace/']);
});

test.each<[string, RegExp, RequestListener]>([
  ['never begins', /did not respond/, () => {}],
  ['stalls', /did not respond/, (_, response) => void response.write('{')],
  [
    'stalls with no length',
    /did not respond/,
    (request) => void request.socket.write('HTTP/1.1 200 OK\r\nconnection: close\r\n\r\n'),
  ],
  ['is cut off', /was cut/, (_, response) => void response.write('{}', () => response.destroy())],
])('reports the server as unreachable if the response %s', async (name, message, listener) => {
  const client = await connectToListener(listener, name === 'is cut off' ? undefined : 50);
  await expect(client('revokeKey', { credential_id: 'id' })).rejects.toMatchObject({
    code: 'unreachable',
    message: expect.stringMatching(message),
  });
});
