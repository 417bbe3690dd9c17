import { Hono } from 'hono';
import { LIMITS } from '#/core/api/wire.ts';
import { DeskError } from '#/core/utils/errors.ts';
import type { Backend } from './backend.ts';
import { isLoopback } from './local-client.ts';
import { readBody } from './middleware/body-limit.ts';
import { getApiPath } from './paths.ts';
import { createErrorResponse, isServiceError, JSON_HEADERS } from './response.ts';

const TIMEOUT_MS = (LIMITS.waitSeconds + 15) * 1000;

/** Proxies the API to `upstreamUrl`. Headers are allow-listed, so no cookie is ever forwarded. */
export function createUpstreamBackend(upstreamUrl: string): Backend {
  const { protocol, hostname } = new URL(upstreamUrl);
  if (protocol !== 'https:' && !isLoopback(hostname)) {
    const message = `--upstream requires HTTPS for non-loopback host ${hostname}.`;
    throw new DeskError('misconfigured', message);
  }
  const shutdown = new AbortController();
  const app = new Hono();

  app.all('*', async (c) => {
    const { method, headers, signal } = c.req.raw;
    const signals = [signal, AbortSignal.timeout(TIMEOUT_MS)];
    if (Number(c.req.query('wait')) > 0) signals.push(shutdown.signal);
    const response = await fetch(upstreamUrl + getApiPath(c.req.raw) + new URL(c.req.url).search, {
      method,
      headers: pickHeaders(headers, ['authorization', 'content-type']),
      body: ['GET', 'HEAD'].includes(method) ? undefined : await readBody(c, LIMITS.commandBytes),
      redirect: 'manual',
      signal: AbortSignal.any(signals),
    });
    const text = await response.text();
    if (response.status >= 300 && response.status < 400) {
      const message = 'The upstream service redirects. Set --upstream to its final URL.';
      throw new DeskError('unavailable', message);
    }
    // The content type is always JSON, so that upstream HTML cannot run on the dashboard's origin.
    return new Response(text || null, {
      status: response.status,
      headers: { ...JSON_HEADERS, ...pickHeaders(response.headers, ['retry-after']) },
    });
  });
  app.onError((error) =>
    isServiceError(error)
      ? createErrorResponse(error.code, error.message, error.details)
      : createErrorResponse('unavailable', 'The upstream service did not respond.'),
  );

  return {
    handle: async (request) => app.fetch(request),
    endLongPolls: () => shutdown.abort(),
    isHealthy: async () => true,
  };
}

function pickHeaders(headers: Headers, names: string[]): Record<string, string> {
  return Object.fromEntries([...headers].filter(([name]) => names.includes(name)));
}
