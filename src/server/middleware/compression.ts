import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';
import { compress } from 'hono/compress';
import { isLocalClient } from '#/server/local-client.ts';

/** Compresses responses, except on loopback, where compression takes longer than the transfer. */
export function compressForRemoteClients(): MiddlewareHandler<{ Bindings: HttpBindings }> {
  const gzip = compress({ encoding: 'gzip' });
  return (c, next) => (isLocalClient(c.env.incoming) ? next() : gzip(c, next));
}
