import { spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { buildForgedHandoff, buildHandoffInput, buildSourceInput } from '#/testing/write-inputs.ts';
import { buildAccessEnv, CLI_PATH, runCli, runCliJson, startCli } from '../support/cli.ts';
import { startServer } from '../support/server.ts';
import { startService, type Service } from '../support/services.ts';

const toJsonLines = (...entries: unknown[]) =>
  entries.map((entry) => JSON.stringify(entry)).join('\n');

describe('on the bundled service', () => {
  let service: Service;
  let env: Record<string, string>;
  const save = (stdin: string) => runCliJson(['save', '-'], { env, stdin });
  const listIds = async (...args: string[]) =>
    (await runCliJson(['list', ...args], { env })).json.handoffs.map(
      ({ key }: { key: string }) => key.split(':')[2],
    );

  beforeAll(async () => {
    service = await startService('bundled');
    env = buildAccessEnv(service.url, await service.createKey('builder', 'write'));
    await service.client('command', buildSourceInput('requirement'));
  });
  afterAll(() => service.stop());

  test('saving a file twice writes nothing twice', async () => {
    const stdin = toJsonLines(
      buildSourceInput('plan'),
      buildHandoffInput('plan', { evidence: [{ key: 'plan', revision: 1 }] }),
      buildSourceInput('plan', 'Ship in June', 1),
      buildHandoffInput('plan', { evidence: [{ key: 'plan', revision: 2 }], expected_revision: 1 }),
    );
    const first = await runCli(['save', '-'], { env, stdin });
    expect(first).toMatchObject({ status: 0, stderr: '4 saved.\n' });
    expect(first.stdout).toContain('line 4: saved handoff:launch:plan@2\n');
    const { high_watermark } = await service.client('events', {});
    expect((await runCli(['save', '-'], { env, stdin })).stderr).toBe('4 already saved.\n');
    expect(await save(stdin)).toMatchObject({
      status: 0,
      json: { results: Array(4).fill({ replayed: true }) },
    });
    expect(await service.client('events', {})).toMatchObject({ high_watermark });
  });

  test('save reports the line of a malformed entry, and exits with 1', async () => {
    expect(await save(`{"key":\n\n${toJsonLines(buildSourceInput('valid'))}`)).toMatchObject({
      status: 1,
      json: {
        results: [
          { line: 1, outcome: 'refused' },
          { line: 3, outcome: 'saved' },
        ],
      },
    });
  });

  test('list filters by project, status, owner, author and attention', async () => {
    const project = 'filters';
    await save(
      toJsonLines(
        buildSourceInput('shifting'),
        buildHandoffInput('stale', { project, evidence: [{ key: 'shifting', revision: 1 }] }),
        buildHandoffInput('blocked', { project, status: 'blocked', review_owner: 'builder' }),
        buildHandoffInput('closed', { project, status: 'closed' }),
        buildSourceInput('shifting', 'moved', 1),
      ),
    );
    await service.client('command', buildSourceInput('handoff:filters:broken', 'no handoff'));
    const cases = {
      '': 'broken closed blocked stale',
      '--limit 1': 'broken',
      '--status blocked closed': 'closed blocked',
      '--owner me': 'blocked',
      '--author me': 'closed blocked stale',
      '--attention': 'broken stale',
      '--attention evidence_changed': 'stale',
    };
    for (const [args, expected] of Object.entries(cases)) {
      const keys = await listIds('--project', project, ...args.split(' ').filter(Boolean));
      expect([args, keys.join(' ')]).toEqual([args, expected]);
    }
  });

  test('contributed text reaches a terminal as text, with credentials masked and flagged', async () => {
    const summary = `\x1b[2J\x9b1m\u202e\r\nfake row ${buildFakeCredential()}`;
    await service.client(
      'command',
      buildForgedHandoff('hostile', { summary, review_owner: '\x1b]0;x\x07' }),
    );
    for (const args of [['list'], ['list', '--json']]) {
      const { stdout } = await runCli(args, { env });
      expect(stdout).toMatch(/hostile.*fake row \[masked GitHub token\]/);
      expect(stdout).toMatch(/hostile.*credential/);
      expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    }
  });

  test('a blocked context prints only the reason', async () => {
    const args = ['context', '--project', 'launch', 'handoff:launch:absent@1', '--whole-workspace'];
    expect(await runCli(args, { env })).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('absent does not exist'),
    });
    expect((await runCliJson(args, { env })).json.error.problems).toMatchObject([
      { code: 'handoff_missing' },
    ]);
  });

  test('a closed stdout pipe causes no error', async () => {
    const { child, finished } = startCli(['save', '-'], {
      env,
      stdin: toJsonLines(buildSourceInput('a'), buildSourceInput('b')),
    });
    child.stdout.destroy();
    const { status, stderr } = await finished;
    expect([status, stderr]).toEqual([0, '2 saved.\n']);
  });
});

test('save and list work on a core-only service, and key commands are refused', async () => {
  const service = await startService('core-only');
  onTestFinished(service.stop);
  const env = buildAccessEnv(service.url, service.key);
  const stdin = toJsonLines(buildSourceInput('requirement'), buildHandoffInput('plan'));
  await runCli(['save', '-'], { env, stdin });
  expect((await runCli(['list', '--limit', '1'], { env })).stdout).toContain('launch:plan@1');
  expect(await runCli(['key', 'list'], { env })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('does not offer key management'),
  });
});

test('an owner creates, lists and revokes a key', async () => {
  const service = await startService('bundled');
  onTestFinished(service.stop);
  const env = buildAccessEnv(service.url, await service.createKey('builder', 'write'));
  const owner = { env: buildAccessEnv(service.url, service.key) };
  const create = ['key', 'create', '--actor', 'helper', '--scope', 'read'];
  expect(await runCliJson(create, { env })).toMatchObject({
    status: 1,
    json: { error: { code: 'forbidden' } },
  });

  const key = (await runCli(create, owner)).stdout.trim();
  const helper = { env: buildAccessEnv(service.url, key) };
  expect(await runCli(['list'], helper)).toMatchObject({ status: 0 });
  const listing = await runCli(['key', 'list'], owner);
  const id = /^(\w+) +helper +read/m.exec(listing.stdout)![1]!;
  expect(listing.stdout).not.toContain(key);

  const revokeBySecret = await runCli(['key', 'revoke', key], owner);
  expect(revokeBySecret.status).toBe(2);
  expect(revokeBySecret.stderr).not.toContain(key);
  expect(await runCli(['key', 'revoke', id], owner)).toMatchObject({ status: 0 });
  expect(await runCliJson(['list'], helper)).toMatchObject({
    status: 1,
    json: { error: { code: 'unauthenticated' } },
  });
});

test.each([
  ['key', 'Name a command'],
  ['lisst', 'Did you mean list?'],
  ['list --status approved', 'ready_for_review'],
  ['context --project p handoff:p:a@1', '--whole-workspace'],
  ['context --project p handoff:p:a --whole-workspace', 'key and its revision'],
  ['context --project p handoff:p:a@1 --whole-workspace --budget 511', 'from 512'],
  ['key rotate --abandon --operation-id a', 'cannot be used with'],
])('"%s" is a usage error', async (line, reason) => {
  const { status, json } = await runCliJson(line.split(' ').filter(Boolean));
  expect([status, json.error.message]).toEqual([2, expect.stringContaining(reason)]);
});

test('without --json, a usage error goes to stderr', async () => {
  expect(await runCli([])).toEqual({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining('Name a command'),
  });
});

test("a person gets the data directory's key and URL, and an agent does not get that key", async () => {
  const server = await startServer();
  onTestFinished(server.stop);
  const data = ['--data', server.dataDir];
  expect((await runCliJson(['key', 'list', ...data])).json.keys).toMatchObject([
    { scope: 'owner' },
  ]);
  expect(await runCli(['mcp', ...data])).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('a key of its own'),
  });
});

test.runIf(existsSync('/dev/full'))('a result that cannot be written fails, and says why', () => {
  const full = openSync('/dev/full', 'w');
  onTestFinished(() => closeSync(full));
  const args = ['manifest', 'create', 'src/mocks/sample/restore-drill', '--revision', '1'];
  const result = spawnSync(process.execPath, [CLI_PATH, ...args], {
    stdio: ['ignore', full, 'pipe'],
    encoding: 'utf8',
  });
  expect(result).toMatchObject({
    status: 1,
    stderr: 'Error: Could not write standard output: no space left on device.\n',
  });
});
