import { Hono } from 'hono';
import { ROUTES, type Route } from '#/core/api/wire.ts';
import type { Backend } from './backend.ts';
import { isLocalClient } from './local-client.ts';
import { compressForRemoteClients } from './middleware/compression.ts';
import { logRequests, type RequestLogEnv } from './middleware/request-log.ts';
import { securityHeaders } from './middleware/security-headers.ts';
import { buildOpenApiDocument } from './openapi.ts';
import { getRoutePatterns } from './paths.ts';
import { createErrorResponse, createJsonResponse } from './response.ts';
import { createDashboardRoutes } from './routes/dashboard.ts';

export interface SiteOptions {
  backend: Backend;
  /** Starts and ends with a slash. */
  basePath: string;
  dashboardDirectory: string;
  version: string;
  /** The command line that runs this installation, for an agent's MCP configuration. */
  installation: { command: string; args: string[] };
  requestLog?: (line: string) => void;
}

/** Creates the app that Node serves: the workspace API, the dashboard and the metadata routes. */
export function createSite(options: SiteOptions): Hono<RequestLogEnv> {
  const { backend, basePath, dashboardDirectory, version, installation, requestLog } = options;
  const root = new Hono<RequestLogEnv>();
  const base = root.basePath(basePath);

  root.use(securityHeaders);
  if (requestLog) {
    root.use(logRequests(requestLog));
    for (const route of Object.values<Route>(ROUTES)) {
      base.on(route.method, getRoutePatterns(route), (c, next) => {
        c.set('routePath', route.path);
        return next();
      });
    }
  }

  root.on('GET', ['/healthz', `${basePath}healthz`], async () =>
    (await backend.isHealthy())
      ? createJsonResponse({ status: 'ok' })
      : createErrorResponse('unavailable', 'The database is not responding.'),
  );
  if (basePath !== '/') {
    root.on('GET', ['/', basePath.slice(0, -1)], (c) =>
      c.redirect(basePath + new URL(c.req.url).search, 307),
    );
  }

  base.all('/v1/*', compressForRemoteClients(), (c) => backend.handle(c.req.raw));
  base.get('/openapi.json', () => createJsonResponse(buildOpenApiDocument(version, basePath)));
  // It contains local file paths, which a remote client cannot use and should not see.
  base.get('/installation.json', (c) =>
    isLocalClient(c.env.incoming) ? createJsonResponse(installation) : c.notFound(),
  );
  base.route('/', createDashboardRoutes(dashboardDirectory, basePath));

  return root.notFound(() => createErrorResponse('not_found', 'No resource exists at this URL.'));
}
