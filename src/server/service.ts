import { Hono } from 'hono';
import { ROUTES, type Route, type RouteName } from '#/core/api/wire.ts';
import type { Store } from './db/store.ts';
import { LongPoller } from './long-poller.ts';
import { authorize } from './middleware/authorize.ts';
import { validateInput } from './middleware/validate-input.ts';
import { getApiPath, getRoutePatterns } from './paths.ts';
import { createErrorResponse, createJsonResponse, isServiceError } from './response.ts';
import type { Handlers } from './routes/handlers.ts';
import { journalHandlers } from './routes/journal.ts';
import { keyHandlers } from './routes/keys.ts';
import { recordHandlers } from './routes/records.ts';

export interface Service {
  /** Handles a workspace API request under any base path. */
  handle(request: Request): Promise<Response>;
  /** Makes pending long polls respond immediately, so that a server can stop. */
  endLongPolls(): void;
}

const HANDLERS: Handlers<RouteName> = { ...journalHandlers, ...recordHandlers, ...keyHandlers };

/**
 * Creates the workspace API, a Hono app with one route for each entry of `ROUTES`. It imports no
 * `node:` module, so the same code runs in the server, and behind MSW in tests and the demo.
 *
 * @param onStoreError Receives the cause of a store failure, which the 503 response omits.
 * @example
 * const service = createService(createMemoryStore());
 * const response = await service.handle(new Request(`${url}/v1/events/`, { headers }));
 */
export function createService(
  store: Store,
  onStoreError: (error: unknown) => void = console.error,
): Service {
  const longPoller = new LongPoller(store);
  const app = new Hono({ getPath: getApiPath });

  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    const handler = HANDLERS[name as RouteName];
    for (const pattern of getRoutePatterns(route)) {
      app.on(
        route.method,
        pattern,
        authorize(store, route.scope),
        validateInput(route),
        async (c) => {
          const context = { ...c.get('access'), request: c.req.raw, longPoller };
          // TypeScript cannot correlate `handler` with the schema that validated its input.
          return createJsonResponse(await handler(c.get('input') as never, context));
        },
      );
    }
  }

  app.notFound(() => createErrorResponse('not_found', 'No route matches this method and path.'));
  app.onError((error) => {
    if (isServiceError(error)) return createErrorResponse(error.code, error.message, error.details);
    onStoreError(error);
    return createErrorResponse('unavailable', "The server's database is unavailable.");
  });

  return { handle: async (request) => app.fetch(request), endLongPolls: () => longPoller.stop() };
}
