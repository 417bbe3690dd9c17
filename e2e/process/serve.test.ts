import { execSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { getCredentialId } from '#/core/api/key-format.ts';
import { createTempDirectory } from '#/testing/temp-directory.ts';
import { CLI_PATH, runCli, runCliJson, startCli } from '../support/cli.ts';
import { startServer, type ServerOptions } from '../support/server.ts';

const note = { key: 'note', value: 'kept', expected_revision: 0, request_id: 'r1' };
const hasGnuScript = spawnSync('script', ['--version']).status === 0;
const PATH = dirname(process.execPath);

async function startTestServer(options?: ServerOptions) {
  const server = await startServer(options);
  onTestFinished(server.stop);
  const run = (...args: string[]) => runCliJson([...args, '--data', server.dataDir]);
  return { ...server, run };
}

const fetchWorkspace = (link: string) => {
  const [url, key] = link.trim().split('#key=');
  return createClient({ url: url!, key: key! })('workspace', {});
};

test('the first start makes a private directory and two workspaces, and later starts keep them', async () => {
  const dataDir = join(createTempDirectory(), 'new');
  const server = await startTestServer({ dataDir, args: ['--sample'] });
  const { event } = await server.client('command', note);
  await server.restart();

  expect((await server.client('events', {})).events).toEqual([event]);
  expect((await server.run('workspace', 'list')).json.workspaces).toMatchObject([
    { workspace_id: server.workspace_id, sample: false, watermark: 1 },
    { sample: true },
  ]);
  const secrets = readdirSync(dataDir).filter((name) => name !== 'address');
  for (const name of ['.', ...secrets]) expect(statSync(join(dataDir, name)).mode & 0o077).toBe(0);
});

test.runIf(process.platform === 'linux')('by default it listens on loopback only', async () => {
  const { url } = await startTestServer();
  const port = Number(new URL(url).port).toString(16).toUpperCase().padStart(4, '0');
  expect(readFileSync('/proc/net/tcp', 'utf8')).toContain(` 0100007F:${port} 00000000:0000 0A`);
});

test('prints sign-in commands instead of keys to a pipe', async () => {
  const { child, finished } = startCli([
    'serve',
    '--sample',
    '--port',
    '0',
    '--data',
    createTempDirectory(),
  ]);
  onTestFinished(() => void child.kill());
  const banner = await new Promise<string>((resolve) => {
    child.stdout.once('data', (chunk) => resolve(`${chunk}`));
  });
  const links = banner.match(/node .*/g)!.map((command) => execSync(command, { env: { PATH } }));
  const workspaces = await Promise.all(links.map((link) => fetchWorkspace(`${link}`)));
  expect(workspaces.map(({ sample }) => sample)).toEqual([undefined, true]);

  child.kill('SIGINT');
  const { status, stdout, stderr } = await finished;
  expect([status, stderr]).toEqual([0, '']);
  expect(stdout).not.toContain('hd_');
});

test.runIf(hasGnuScript).each([
  ['the sample while the real workspace is empty', false, true],
  ['the real workspace once it is in use', true, undefined],
])('on a terminal it opens %s, through a private file', async (_, isUsed, sample) => {
  const directory = createTempDirectory();
  const previousServer = await startServer({ dataDir: directory });
  if (isUsed) await previousServer.client('command', note);
  await previousServer.stop();

  writeFileSync(join(directory, 'xdg-open'), '#!/bin/sh\necho "$@" > "$DATA/opened"\n', {
    mode: 0o700,
  });
  const env = { PATH: `${directory}:${PATH}:/usr/bin:/bin`, DATA: directory, CLI_PATH };
  const command = 'exec node "$CLI_PATH" serve --sample --port 0 --data "$DATA"';
  const terminal = spawn('script', ['-qec', command, '/dev/null'], { env });
  onTestFinished(() => void terminal.kill());
  let screen = '';
  terminal.stdout.on('data', (chunk) => (screen += chunk));

  const file = await vi.waitFor(
    () => fileURLToPath(readFileSync(join(directory, 'opened'), 'utf8').trim()),
    20_000,
  );
  const link = /url=(.*)"/.exec(readFileSync(file, 'utf8'))![1]!;
  expect(statSync(file).mode & 0o777).toBe(0o600);
  expect((await fetchWorkspace(link)).sample).toBe(sample);

  terminal.stdin.write('\u0003');
  await once(terminal, 'close');
  expect(screen).toContain(link);
  expect(existsSync(file)).toBe(false);
});

test('exits with 1 and names the port if it is in use', async () => {
  const { port } = new URL((await startTestServer()).url);
  const { status, stderr } = await runCli([
    'serve',
    '--port',
    port,
    '--data',
    createTempDirectory(),
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(`Port ${port} is taken`)]);
});

test('workspace create gives a key that the running server accepts', async () => {
  const { run, url } = await startTestServer();
  const { json } = await run('workspace', 'create', 'Équipe 東京', '--actor', 'lead');
  expect(Object.keys(json)).toEqual(['workspace_id', 'key']);
  expect(await fetchWorkspace(`${url}#key=${json.key}`)).toMatchObject({
    name: 'Équipe 東京',
    principal: { workspace_id: json.workspace_id, actor: 'lead', scope: 'owner' },
  });
});

test.each([
  ['import', 'e2e/process/format-1/journal.jsonl'],
  ['create', 'Team'],
])('after workspace %s in a new data directory, serve opens that workspace', async (...args) => {
  const dataDir = createTempDirectory();
  const { json } = await runCliJson(['workspace', ...args, '--data', dataDir]);
  const server = await startTestServer({ dataDir });
  expect(server.workspace_id).toBe(json.workspace_id);
  expect((await server.run('workspace', 'list')).json.workspaces).toHaveLength(1);
});

test.each([
  ['second', 'SIGTERM'],
  ['second', 'SIGKILL'],
  ['first', 'SIGKILL'],
] as const)(
  'after the %s of two servers gets %s, the CLI calls the other',
  async (name, signal) => {
    const first = await startTestServer();
    const second = await startTestServer({ dataDir: first.dataDir });
    await { first, second }[name].kill(signal);
    expect((await first.run('list')).status).toBe(0);
  },
);

test.each(['lost', 'revoked'])(
  'after the owner key is %s, recover makes link work again',
  async (keyStatus) => {
    const server = await startTestServer();
    await server.createKey('colleague', 'owner');
    if (keyStatus === 'lost') rmSync(join(server.dataDir, 'owner.key'));
    else await server.client('revokeKey', { credential_id: getCredentialId(server.key)! });
    await server.restart();

    expect((await server.run('link')).json.error.message).toContain('workspace recover ID');
    await server.run('workspace', 'recover', server.workspace_id);
    const { principal } = await fetchWorkspace((await server.run('link')).json.link);
    expect(principal).toMatchObject({ workspace_id: server.workspace_id, scope: 'owner' });
  },
);

test('after its only workspace is deleted, the next start makes a new one', async () => {
  const server = await startTestServer();
  await server.client('deleteWorkspace', { confirm: server.workspace_id });
  await server.restart();
  const { principal } = await fetchWorkspace((await server.run('link')).json.link);
  expect(principal.workspace_id).not.toBe(server.workspace_id);
});

test.each([
  [['workspace', 'list'], 1, 'contains no database'],
  [['workspace', 'create', ' '], 1, 'name: Use 1 to 200 characters'],
  [['workspace', 'create', 'Team', '--actor', 'a b'], 1, 'actor: Use 1 to 128'],
  [['workspace', 'import', 'no-such-file'], 1, 'no such file'],
  [['serve', '--port', '65536'], 2, '--port'],
  [['serve', '--port', '0', '--base-path', '/a"b/'], 2, '--base-path'],
])('%j is refused', async (args, expected, reason) => {
  const { status, json } = await runCliJson([...args, '--data', createTempDirectory()]);
  expect([status, json.error.message]).toEqual([expected, expect.stringContaining(reason)]);
});
