import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type Handler } from 'hono';
import { DeskError } from '#/core/utils/errors.ts';

/** An asset's file name contains its content hash. */
const ASSET_CACHE_CONTROL = 'public, max-age=31536000, immutable';
/** Chromium requests an uncached icon on every URL change, which includes each row selection. */
const PUBLIC_FILE_CACHE_CONTROL = 'public, max-age=86400';

/** Serves the dashboard build in `directory`. Mount the result at `basePath`. */
export function createDashboardRoutes(directory: string, basePath: string): Hono {
  const indexPath = join(directory, 'index.html');
  if (!existsSync(indexPath)) {
    throw new DeskError('misconfigured', `No dashboard build in ${directory}. Run npm run build.`);
  }

  const serveIndex: Handler = async (c) => {
    const html = await readFile(indexPath, 'utf8');
    c.header('cache-control', 'no-cache');
    return c.html(html.replace('<base href="/"', `<base href="${basePath}"`));
  };
  const serveFiles = (cacheControl: string) =>
    serveStatic({
      root: directory,
      precompressed: true,
      rewriteRequestPath: (path) => path.slice(basePath.length),
      onFound(_, c) {
        c.header('cache-control', cacheControl);
        c.header('vary', 'accept-encoding');
      },
    });

  return (
    new Hono()
      .on('GET', ['/', '/index.html'], serveIndex)
      .get('/assets/*', serveFiles(ASSET_CACHE_CONTROL), (c) => c.notFound())
      // Any other path that is not a file is a client-side route, even if it has an extension.
      .get('/*', serveFiles(PUBLIC_FILE_CACHE_CONTROL), serveIndex)
  );
}
