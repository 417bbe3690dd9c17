import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import { listenOnLoopback } from '#/testing/loopback.ts';
import type { DomCondition } from '../browser/probe.ts';

const HTML = '<!doctype html><div id="root"></div><script type="module" src="/page.js"></script>';

/** Serves a React page with 100 static rows, as a lower bound on the time to first row. */
export async function startBaseline() {
  const input = fileURLToPath(new URL('./baseline-page.tsx', import.meta.url));
  const { output } = (await build({
    configFile: false,
    logLevel: 'error',
    build: { write: false, rolldownOptions: { input } },
  })) as Rolldown.RolldownOutput;
  const { url, stop } = await listenOnLoopback((request, response) => {
    const [type, body] =
      request.url === '/page.js' ? ['text/javascript', output[0].code] : ['text/html', HTML];
    response.setHeader('content-type', type).end(body);
  });
  const rows: DomCondition[] = [['li:last-child', 'Row 100']];
  return { list: { url, firstRow: rows, loaded: rows }, stop };
}
