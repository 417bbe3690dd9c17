import { writeSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { printNote, printResult } from '#/cli/output.ts';
import { toSingleLine } from '#/cli/terminal-text.ts';
import { registerServer } from '#/node/server-url.ts';
import { parseServiceUrl } from '#/node/target.ts';
import { VERSION } from '#/node/version.ts';
import { createStoreBackend, type Backend } from '#/server/backend.ts';
import { startHttpServer } from '#/server/http-server.ts';
import { isLoopback } from '#/server/local-client.ts';
import { createUpstreamBackend } from '#/server/upstream.ts';
import { EXECUTABLE_PATH, withStore } from './data-context.ts';
import { createFirstWorkspaces } from './local-keys.ts';
import { startSignIn, startUpstreamSignIn, type WelcomeOptions } from './welcome.ts';

interface ServeOptions extends WelcomeOptions {
  host: string;
  port: number;
  basePath: string;
  logRequests?: boolean;
  upstream?: string;
}

export async function runServe(options: ServeOptions): Promise<void> {
  if (options.upstream !== undefined) {
    const backend = createUpstreamBackend(parseServiceUrl(options.upstream));
    return serveUntilStopped(backend, options, (url) => startUpstreamSignIn(url, options));
  }
  return withStore(options, async (data) => {
    await createFirstWorkspaces(data, options.sample ?? false);
    await using cleanup = new AsyncDisposableStack();
    await serveUntilStopped(createStoreBackend(data.store, writeLogLine), options, async (url) => {
      cleanup.use(await registerServer(data.directory, url));
      return startSignIn(data, url, options);
    });
  });
}

async function serveUntilStopped(
  backend: Backend,
  { host, port, basePath, logRequests }: ServeOptions,
  onListening: (url: string) => Promise<string>,
): Promise<void> {
  // The handlers are never removed, because npm forwards a second SIGINT after Ctrl-C.
  const stopSignal = new Promise((resolve) => process.on('SIGINT', resolve).on('SIGTERM', resolve));
  // With a handler, exceeding the file size limit fails the write instead of killing the process.
  process.on('SIGXFSZ', () => undefined);
  const { url, stop } = await startHttpServer({
    backend,
    host,
    port,
    basePath,
    version: VERSION,
    dashboardDirectory: join(dirname(EXECUTABLE_PATH), '../dashboard'),
    installation: { command: process.execPath, args: [EXECUTABLE_PATH] },
    requestLog: logRequests ? writeLogLine : undefined,
  });
  try {
    printResult({ url }, `Handoff Desk is running at ${url}\n${await onListening(url)}`);
    if (!isLoopback(host))
      printNote(`Listening on ${host} without TLS: keys are sent unencrypted.`);
    await stopSignal;
  } finally {
    await stop();
  }
}

function writeLogLine(line: string): void {
  try {
    writeSync(process.stderr.fd, `${new Date().toISOString()} ${toSingleLine(line)}\n`);
  } catch {
    // A failed log write, such as on a full disk, must not crash the server.
  }
}
