import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { getUtf8Length } from '#/core/utils/bytes.ts';
import { createAgent } from '#/testing/mcp-agent.ts';
import { createTempKeyFile } from '#/testing/temp-key-file.ts';
import {
  buildContextInput,
  buildForgedHandoff,
  buildHandoffInput,
  buildSourceInput,
} from '#/testing/write-inputs.ts';
import { buildAccessEnv, CLI_PATH, runCli } from '../support/cli.ts';
import { buildMcpConfiguration, connectMcp } from '../support/mcp-client.ts';
import { startService, type Service } from '../support/services.ts';

let service: Service;
beforeAll(async () => {
  service = await startService('bundled');
  for (let n = 0; n < 60; n++) {
    await service.client('command', buildForgedHandoff(`h${n}`, { reason: 'é'.repeat(n * 9 + 1) }));
  }
});
afterAll(() => service.stop());

async function connect(
  env: Record<string, string> = buildAccessEnv(service.url, service.key),
  sdk?: 'v1' | 'v2',
) {
  const agent = await connectMcp(buildMcpConfiguration(env), sdk);
  onTestFinished(agent.close);
  return agent;
}

test.each(['v1', 'v2'] as const)(
  'a %s client gets a small tool list with accurate annotations',
  async (sdk) => {
    const env = {
      HANDOFF_DESK_URL: service.url,
      HANDOFF_DESK_KEY_FILE: createTempKeyFile(service.key),
    };
    const tools = await (await connect(env, sdk)).listTools();
    expect(getUtf8Length(JSON.stringify({ tools }))).toBeLessThan(10_000);
    expect(JSON.stringify(tools.find(({ name }) => name === 'verify_handoff')).length).toBeLessThan(
      1000,
    );
    expect(
      tools.filter(({ annotations }) => !annotations?.readOnlyHint).map(({ name }) => name),
    ).toEqual([
      'rsi_write_record',
      'rsi_save_project_handoff',
      'save_snapshot',
      'rotate_credential',
    ]);
    expect(tools.slice(0, 3).map(({ inputSchema }) => inputSchema.required?.join(' '))).toEqual([
      'key value expected_revision request_id',
      'project id summary reason next_step review_owner status evidence expires_at expected_revision request_id scope_confirmation',
      'project records scope_confirmation',
    ]);
  },
);

test('rotation is not offered without a key file', () => {
  const names = createAgent(service).tools.map(({ name }) => name);
  expect(names).toContain('read_records');
  expect(names).not.toContain('rotate_credential');
});

test.each([
  ['json', 'v1'],
  ['markdown', 'v2'],
] as const)('the CLI prints the same %s context that a %s client gets', async (format, sdk) => {
  await service.client('command', buildSourceInput(format));
  const agent = await connect(undefined, sdk);
  const evidence = [{ key: format, revision: 1 }];
  const fields = { project: format, reason: '日本語😀\u202e', evidence };
  await agent.call('rsi_save_project_handoff', buildHandoffInput('a', fields));
  const key = `handoff:${format}:a`;
  const input = buildContextInput({}, { project: format, format, records: [{ key, revision: 1 }] });
  const { text } = await agent.call('rsi_read_project_context', input);
  const command = `context --project ${format} ${key}@1 --format ${format} --whole-workspace`;
  const result = await runCli(command.split(' '), {
    env: buildAccessEnv(service.url, service.key),
  });
  expect(result).toEqual({ status: 0, stdout: text, stderr: '' });
});

test.each([
  ['list_project_handoffs', { project: 'launch' }, 'handoffs'],
  ['read_records', { prefix: 'handoff:launch:', byte_budget: 1024 }, 'records'],
])('%s pages through every handoff once, newest first', async (tool, input, field) => {
  const agent = createAgent(service);
  const keys = [];
  let cursor = null;
  do {
    const { json } = await agent.call(tool, { ...input, cursor });
    keys.push(...json[field].map(({ key }: { key: string }) => key));
    cursor = json.next_cursor as number | null;
  } while (cursor !== null);
  expect(keys).toEqual(Array.from({ length: 60 }, (_, n) => `handoff:launch:h${59 - n}`));
});

test('read_records stays within every budget and accounts for every record', async () => {
  const agent = createAgent(service);
  const keys = ['handoff:launch:h50', 'handoff:launch:h1', 'handoff:launch:h20'];
  const fullSize = getUtf8Length((await agent.call('read_records', { keys })).text);
  for (
    let byte_budget = fullSize;
    byte_budget >= 1024;
    byte_budget -= byte_budget > fullSize - 5 ? 1 : 37
  ) {
    const { text, json } = await agent.call('read_records', { keys, byte_budget });
    expect(getUtf8Length(text)).toBeLessThanOrEqual(byte_budget);
    expect(json.records.length + json.omitted.length).toBe(3);
    expect(json.omitted.length === 0).toBe(byte_budget === fullSize);
  }
});

test('stdout carries only JSON-RPC, and the server exits when stdin closes', async () => {
  const child = spawn(process.execPath, [CLI_PATH, 'mcp'], {
    env: buildAccessEnv(service.url, service.key),
  });
  const send = (message: object) =>
    child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  const closed = once(child, 'close');
  const clientInfo = { name: 'raw', version: '1' };
  send({
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo },
  });
  child.stdin.write('not JSON\n');
  send({
    id: 2,
    method: 'tools/call',
    params: { name: 'rsi_write_record', arguments: buildSourceInput('raw') },
  });

  const messages = [];
  for await (const line of createInterface(child.stdout)) {
    messages.push(JSON.parse(line));
    if (messages.at(-1).id === 2) child.stdin.end();
  }
  expect(messages).toMatchObject([1, 2].map((id) => ({ jsonrpc: '2.0', id, result: {} })));
  expect(await closed).toEqual([0, null]);
});

test.each(['v1', 'v2'] as const)(
  'refuses a rounded number and a 12 MB call from a %s client, and keeps serving',
  async (sdk) => {
    const agent = await connect(undefined, sdk);
    const write = async (value: unknown) => {
      const input = {
        key: `numbers-${sdk}`,
        value,
        expected_revision: 0,
        request_id: `numbers-${sdk}`,
      };
      return (await agent.call('rsi_write_record', input)).json;
    };
    expect((await write({ id: Number('1234567890123456789') })).error).toMatchObject({
      outcome: 'refused',
      issues: [{ field: 'value.id' }],
    });
    expect((await write('x'.repeat(12_000_000))).error).toMatchObject({
      code: 'too_large',
      outcome: 'refused',
    });
    expect(await write([1e18, 0.1, 'a\u2028b'])).toMatchObject({ revision: 1 });
  },
);
