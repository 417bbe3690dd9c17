import type { HttpBindings } from '@hono/node-server';
import type { MiddlewareHandler } from 'hono';

export interface RequestLogEnv {
  Bindings: HttpBindings;
  Variables: { routePath?: string };
}

/** Logs one line per request, with `routePath` instead of the URL, which can contain a key. */
export function logRequests(log: (line: string) => void): MiddlewareHandler<RequestLogEnv> {
  return (c, next) => {
    const { outgoing } = c.env;
    const startTime = performance.now();
    outgoing.once('close', () => {
      const status = outgoing.writableFinished ? outgoing.statusCode : 'aborted';
      const durationMs = Math.round(performance.now() - startTime);
      log(`${c.req.method} ${c.get('routePath') ?? '-'} ${status} ${durationMs}ms`);
    });
    return next();
  };
}
