import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { Hono } from 'hono';
import type { Plugin } from 'vite';
import { securityHeaders } from '../../src/server/middleware/security-headers.ts';

const WORKER_FILE_NAME = 'mockServiceWorker.js';
const { headers } = await new Hono().get('/', securityHeaders, (c) => c.body(null)).request('/');
const SECURITY_HEADERS = Object.fromEntries(headers);
const CONTENT_SECURITY_POLICY = headers.get('content-security-policy') ?? '';

/** Returns the plugins that run the dashboard on a mock service, for `dev` and `build:demo`. */
export function demo(): Plugin[] {
  return [demoEntry(), mockWorker(), developmentHeaders(), staticSite()];
}

/** Replaces the entry module with one that starts the mock service first. */
function demoEntry(): Plugin {
  let basePath = '/';
  return {
    name: 'demo-entry',
    configResolved({ base }) {
      if (base.startsWith('/')) basePath = base;
    },
    transformIndexHtml: {
      order: 'pre',
      handler: (html) =>
        html
          .replace('/src/dashboard/app/main.tsx', '/src/mocks/demo/main.tsx')
          .replace('<base href="/"', `<base href="${basePath}"`),
    },
  };
}

/**
 * Serves MSW's worker from its package, so it matches the installed version and stays out of
 * `public/`.
 */
function mockWorker(): Plugin {
  const source = readFileSync(createRequire(import.meta.url).resolve(`msw/${WORKER_FILE_NAME}`));
  return {
    name: 'demo-mock-worker',
    configureServer({ middlewares, config }) {
      middlewares.use(config.base + WORKER_FILE_NAME, (_, response) => {
        response.setHeader('content-type', 'text/javascript').end(source);
      });
    },
    generateBundle() {
      this.emitFile({ type: 'asset', fileName: WORKER_FILE_NAME, source });
    },
  };
}

/** Sends the production headers, so that policy violations appear during development. */
function developmentHeaders(): Plugin {
  // Vite injects inline scripts and styles, and polls for a server restart from a blob: worker.
  const nonce = randomBytes(16).toString('hex');
  const policy = CONTENT_SECURITY_POLICY.replace(
    /(?:script|style)-src/g,
    `$& 'nonce-${nonce}'`,
  ).replace('worker-src', '$& blob:');
  return {
    name: 'demo-development-headers',
    apply: 'serve',
    config: () => ({
      html: { cspNonce: nonce },
      server: { headers: { ...SECURITY_HEADERS, 'content-security-policy': policy } },
      // The scan starts from index.html as written, and a dependency found late reloads the page.
      optimizeDeps: { entries: ['src/mocks/demo/main.tsx', 'src/**/*.worker.ts'] },
    }),
  };
}

/**
 * Adds the policy as a <meta> tag, and a 404.html for deep links, since static hosts provide
 * neither.
 */
function staticSite(): Plugin {
  const content = CONTENT_SECURITY_POLICY.replace(/; frame-ancestors[^;]*/, ''); // Not allowed in a <meta>.
  return {
    name: 'demo-static-site',
    apply: 'build',
    enforce: 'post',
    transformIndexHtml: (html) =>
      html.replace('<base', `<meta http-equiv="content-security-policy" content="${content}" />$&`),
    generateBundle(_, bundle) {
      const page = bundle['index.html'];
      if (page?.type !== 'asset') this.error('The build has no index.html.');
      else this.emitFile({ type: 'asset', fileName: '404.html', source: page.source });
    },
  };
}
