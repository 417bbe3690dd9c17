import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { DeskError } from '#/core/utils/errors.ts';
import { createSite, type SiteOptions } from './site.ts';

export interface ServerOptions extends SiteOptions {
  host: string;
  port: number;
}

export interface RunningServer {
  /** Ends with the base path. */
  url: string;
  /** Stops accepting connections, and resolves when the requests in flight have finished. */
  stop(): Promise<void>;
}

const TIMEOUTS = {
  headersTimeout: 10_000,
  requestTimeout: 30_000,
  connectionsCheckingInterval: 1000,
  // This exceeds a proxy's usual 60 seconds, so that the proxy never reuses a closing connection.
  keepAliveTimeout: 75_000,
};
const SOCKET_IDLE_TIMEOUT_MS = 60_000;
const SHUTDOWN_GRACE_MS = 5000;

export async function startHttpServer(options: ServerOptions): Promise<RunningServer> {
  const { host, port, basePath, backend } = options;
  const site = createSite(options);

  const listener = getRequestListener(async (request, bindings) => {
    const response = await site.fetch(request, bindings);
    // Otherwise a keep-alive connection would delay `stop()` until the grace period ends.
    if (!server.listening) bindings.outgoing.setHeader('connection', 'close');
    return response;
  });
  const server = createServer(TIMEOUTS, listener).setTimeout(SOCKET_IDLE_TIMEOUT_MS);

  await once(server.listen(port, host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const reason =
      error.code === 'EADDRINUSE'
        ? `Port ${port} is taken. Stop the program that uses it, or choose another with --port.`
        : `Could not listen on ${host} port ${port} (${error.code}). Check --host and --port.`;
    throw new DeskError('misconfigured', reason);
  });

  return {
    url: `http://${toUrlHost(host)}:${(server.address() as AddressInfo).port}${basePath}`,
    async stop() {
      const closed = once(server.close(), 'close');
      backend.endLongPolls();
      const graceTimer = setTimeout(() => server.closeAllConnections(), SHUTDOWN_GRACE_MS);
      await closed;
      clearTimeout(graceTimer);
    },
  };
}

function toUrlHost(host: string): string {
  if (host === '0.0.0.0' || host === '::') return '127.0.0.1';
  return host.includes(':') ? `[${host}]` : host;
}
