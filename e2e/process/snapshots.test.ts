import { on } from 'node:events';
import { createInterface } from 'node:readline';
import { describe, expect, onTestFinished, test } from 'vitest';
import { buildLines, createTestRepository } from '#/testing/git-repository.ts';
import { buildHandoffInput } from '#/testing/write-inputs.ts';
import { buildAccessEnv, runCli, runCliJson, startCli } from '../support/cli.ts';
import { buildMcpConfiguration, connectMcp } from '../support/mcp-client.ts';
import { startService } from '../support/services.ts';

const KEY = 'snapshot:launch:retry';
const BASE = buildLines(60);
const WORK = BASE.replace('line 30\n', 'retry twice\n');
const REVISED = WORK.replace('twice', 'five times');

/** An agent in a real checkout has saved its change, and filed a handoff that pins it. */
async function handOffChange(kind: Parameters<typeof startService>[0]) {
  const service = await startService(kind);
  onTestFinished(() => service.stop());
  const key = await service.createKey('agent', 'write');
  const env = { ...buildAccessEnv(service.url, key), PATH: process.env.PATH! };
  const repository = createTestRepository({ 'src/retry.ts': BASE });
  repository.git('switch', '--create', 'retry');
  repository.commit({ 'src/retry.ts': WORK });
  const agent = await connectMcp({
    ...buildMcpConfiguration(env),
    cwd: repository.root,
  });
  onTestFinished(() => agent.close());

  const saved = await agent.call('save_snapshot', { key: KEY, since: 'main' });
  expect(saved.json).toEqual({
    key: KEY,
    revision: 1,
    unchanged: false,
    files: [{ path: 'src/retry.ts' }],
  });
  const evidence = [{ key: KEY, revision: 1 }];
  const { json } = await agent.call('rsi_save_project_handoff', {
    ...buildHandoffInput('retry'),
    evidence,
  });
  const records = [{ key: json.key as string, revision: 1 }];
  const contextInput = { project: 'launch', records, scope_confirmation: 'whole_workspace' };
  return { repository, agent, contextInput, options: { env, cwd: repository.root } };
}

describe.each(['bundled', 'core-only'] as const)('on a %s service', (kind) => {
  test('an edit blocks the context, and its commit flags the handoff', async () => {
    const { repository, agent, contextInput, options } = await handOffChange(kind);
    const readContext = (input = {}) =>
      agent.call('rsi_read_project_context', { ...contextInput, ...input });
    const { text } = await readContext();
    const commit = repository.git('rev-parse', 'HEAD');

    repository.write({ 'src/retry.ts': REVISED });
    expect((await readContext()).json.error).toMatchObject({
      code: 'context_blocked',
      problems: [
        { code: 'file_changed', source: KEY, path: 'src/retry.ts', branch: 'retry', commit },
      ],
      next: expect.stringContaining('check_files: false'),
    });
    expect((await readContext({ check_files: false })).text).toBe(text);
    const contextArgs = [
      'context',
      '--project',
      'launch',
      '--whole-workspace',
      'handoff:launch:retry@1',
    ];
    expect(await runCli(contextArgs, options)).toMatchObject({ status: 1, stdout: '' });
    expect((await runCli([...contextArgs, '--no-check-files'], options)).stdout).toBe(text);
    expect(await runCliJson(['snapshot', 'check'], options)).toMatchObject({
      status: 1,
      json: { snapshots: [{ key: KEY, revision: 1, changed: ['src/retry.ts'] }] },
    });

    const head = repository.commit();
    const sync = await runCliJson(['snapshot', 'sync', '--dir', repository.root], {
      env: options.env,
    });
    expect(sync.json).toEqual({ commit: head, revised: [{ key: KEY, revision: 2 }], skipped: [] });
    expect((await readContext()).json.error.problems).toMatchObject([{ code: 'source_changed' }]);

    const excerpt = { keys: [KEY], path: 'src/retry.ts', start_line: 30, end_line: 31 };
    const { records } = (await agent.call('read_records', excerpt)).json;
    expect(records).toMatchObject([
      { value: { text: 'retry five times\nline 31', line_count: 60 } },
    ]);
  });
});

test('sync --watch revises after a commit', async () => {
  const { repository, options } = await handOffChange('bundled');
  const { child } = startCli(['snapshot', 'sync', '--watch', '--json'], options);
  onTestFinished(() => void child.kill());
  const lines = on(createInterface(child.stdout), 'line');
  const readResult = async () => JSON.parse((await lines.next()).value![0]);

  expect(await readResult()).toMatchObject({ revised: [] });
  const commit = repository.commit({ 'src/retry.ts': REVISED });
  expect(await readResult()).toMatchObject({ commit, revised: [{ key: KEY, revision: 2 }] });
});
