/**
 * `npm run test:package`: installs the package outside the checkout as a user would, from a tarball
 * and from the last commit's git URL, and uses it. It runs on the Node that is first on the PATH.
 */
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { pathToFileURL } from 'node:url';
import { buildHandoffInput, buildSourceInput } from '#/testing/write-inputs.ts';
import { openDashboard } from '../../stress/open-dashboard.ts';
import { buildAccessEnv } from '../../support/cli.ts';
import { connectMcp } from '../../support/mcp-client.ts';
import { startServer } from '../../support/server.ts';

const ALLOWED_FILE =
  /^(package\.json|(README|CHANGELOG)\.md|dist\/(node|dashboard)\/.*\.(js|css|html|svg|woff2|md|br|gz))$/;

const runProgram = (program: string, args: string[], cwd?: string) =>
  execFileSync(program, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] })
    .toString()
    .trim();

function checkContents(modules: string): void {
  const root = join(modules, 'handoff-desk');
  for (const entry of readdirSync(root, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    assert.match(relative(root, path), ALLOWED_FILE);
    if (path.endsWith('.js')) {
      assert.ok(!/\[MSW\]|mockServiceWorker/.test(readFileSync(path, 'utf8')), path);
    }
  }
  for (const name of ['msw', 'vite', 'react']) assert.ok(!existsSync(join(modules, name)), name);
}

/** Saves a handoff with the MCP command that the server reports, and finds it in the dashboard. */
async function checkInstallation(modules: string): Promise<void> {
  const command = [join(modules, '.bin/handoff-desk')];
  const server = await startServer({
    command,
    args: ['--sample'],
    env: { PATH: process.env.PATH! },
  });
  try {
    const installation = await (await fetch(`${server.url}/installation.json`)).json();
    assert.match(installation.args[0], /node_modules.handoff-desk.dist/);
    const env = buildAccessEnv(server.url, await server.createKey('agent', 'write'));
    const agent = await connectMcp({ ...installation, args: [...installation.args, 'mcp'], env });
    await agent.call('rsi_write_record', buildSourceInput('requirement'));
    const saved = await agent.call('rsi_save_project_handoff', buildHandoffInput('schedule'));
    await agent.close();
    assert.ok(!saved.isError, saved.text);

    await server.restart();
    const dashboard = await openDashboard(server);
    await dashboard.expectRevisions(new Map([[saved.json.key, 1]])).finally(dashboard.close);
  } finally {
    await server.stop();
  }
}

const tempDirectory = mkdtempSync(join(tmpdir(), 'handoff-desk-package-'));
try {
  const tarball = runProgram('npm', ['pack', '--silent', '--pack-destination', tempDirectory]);
  const sources = {
    tarball: join(tempDirectory, tarball),
    git: `git+${pathToFileURL(process.cwd())}#${runProgram('git', ['rev-parse', 'HEAD'])}`,
  };
  for (const [name, source] of Object.entries(sources)) {
    console.log(`Installing from ${name} on Node ${process.version}…`);
    const project = join(tempDirectory, name);
    mkdirSync(project);
    runProgram('npm', ['install', '--prefix', project, '--no-audit', '--no-fund', source], project);
    checkContents(join(project, 'node_modules'));
    await checkInstallation(join(project, 'node_modules'));
    console.log('  passed');
  }
} finally {
  rmSync(tempDirectory, { recursive: true, force: true });
}
