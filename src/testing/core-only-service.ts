import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { ROUTES, type JournalEvent, type Route, type RouteResponse } from '#/core/api/wire.ts';
import { getApiPath, getRoutePatterns } from '#/server/paths.ts';
import type { Service } from '#/server/service.ts';
import type { NewWorkspace } from '#/server/workspaces.ts';
import { listenOnLoopback } from './loopback.ts';
import { createFetch, createMemoryService } from './memory-service.ts';

export interface CoreOnlyOptions {
  /** Every nth request gets a 429 response. 0 disables rate limiting. */
  rateLimitEvery?: number;
  retryAfterSeconds?: number;
}

const FOREIGN_RECORDS = {
  '_rsi:checkpoint': { cursor: 0, state: ['opaque'] },
  'orgwf:run:1': 'queued',
};

/**
 * Simulates a third-party service: core routes only, no long polling, pages of at most 100 events,
 * rate limiting, and its own error format.
 */
function restrictToCoreRoutes(
  handle: Service['handle'],
  { rateLimitEvery = 17, retryAfterSeconds = 0 }: CoreOnlyOptions,
): Service['handle'] {
  const app = new Hono({ getPath: getApiPath });
  let requestCount = 0;
  app.use(async (c, next) => {
    if (++requestCount % rateLimitEvery !== 0) return next();
    return c.text('<h1>Too Many Requests</h1>', 429, { 'retry-after': String(retryAfterSeconds) });
  });
  for (const route of Object.values<Route>(ROUTES).filter(({ feature }) => !feature)) {
    app.on(route.method, getRoutePatterns(route), async (c) => {
      const url = new URL(c.req.url);
      url.searchParams.delete('wait');
      if (Number(url.searchParams.get('limit')) > 100) url.searchParams.set('limit', '100');
      const { method, headers } = c.req.raw;
      const body = route.sends === 'body' ? await c.req.arrayBuffer() : undefined;
      const response = await handle(new Request(url, { method, headers, body }));
      if (!response.ok) return Response.json({ detail: 'Rejected.' }, { status: response.status });
      return Response.json(toThirdPartyBody(route, await response.json()));
    });
  }
  app.notFound((c) => c.json({ detail: 'Not found.' }, 404));
  return async (request) => app.fetch(request);
}

/** Removes the optional fields and adds unknown ones, both of which the client must tolerate. */
function toThirdPartyBody(
  route: Route,
  body: RouteResponse<'workspace'> & RouteResponse<'command'> & RouteResponse<'events'>,
) {
  const convertEvent = ({ at, ...event }: JournalEvent) => ({ ...event, region: 'unknown-to-us' });
  if (route === ROUTES.command) return { ...body, event: convertEvent(body.event) };
  if (route === ROUTES.events) return { ...body, events: body.events.map(convertEvent) };
  return { name: body.name, principal: { ...body.principal, authority: 'unknown-to-us' } };
}

/** Runs in process, with other programs' records. `client` and `createKey` are not restricted. */
export async function createCoreOnlyService(options: CoreOnlyOptions & Partial<NewWorkspace> = {}) {
  const service = await createMemoryService(options);
  for (const [key, value] of Object.entries(FOREIGN_RECORDS)) {
    await service.client('command', { key, value, expected_revision: 0, request_id: key });
  }
  const handle = restrictToCoreRoutes(service.handle, options);
  return { ...service, handle, fetch: createFetch(handle) };
}

/** Serves `createCoreOnlyService` on a loopback port. */
export async function startCoreOnlyService(options?: Parameters<typeof createCoreOnlyService>[0]) {
  const service = await createCoreOnlyService(options);
  const listener = getRequestListener(service.handle, { overrideGlobalObjects: false });
  return { ...service, ...(await listenOnLoopback(listener)) };
}
