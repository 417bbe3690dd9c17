import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startCoreOnlyService } from '#/testing/core-only-service.ts';
import { createAgent } from '#/testing/mcp-agent.ts';
import { buildHandoffInput, buildSourceInput } from '#/testing/write-inputs.ts';
import { buildAccessEnv, runCli, runCliJson } from '../support/cli.ts';
import { startFaultProxy, type FaultProxy } from '../support/fault-proxy.ts';
import { buildMcpConfiguration, connectMcp } from '../support/mcp-client.ts';
import { startService, type Service } from '../support/services.ts';

let service: Service;
let proxy: FaultProxy;
let env: Record<string, string>;
const NO_RESPONSE = { until: new Promise(() => undefined) };

beforeAll(async () => {
  service = await startService('bundled');
  proxy = await startFaultProxy(service.url);
  env = buildAccessEnv(proxy.url, service.key);
  await service.client('command', buildSourceInput('requirement'));
});
afterEach(() => proxy.failAll());
afterAll(() => Promise.all([proxy.stop(), service.stop()]));

test.each([
  ['closes the connection', 'drop-before', 'could not be reached'],
  ['never responds', NO_RESPONSE, 'did not respond within 1 second'],
  ['is unavailable', '503', 'unavailable'],
] as const)(
  'a server that %s gives a clear error, and the agent recovers afterwards',
  async (_, fault, reason) => {
    proxy.failAll(() => fault);
    const agent = createAgent({ url: proxy.url, key: service.key, timeoutMs: 1000 });
    const [cli, mcp] = await Promise.all([
      runCli(['list', '--timeout', '1'], { env }),
      agent.call('list_project_handoffs'),
    ]);
    expect(cli).toEqual({ status: 1, stdout: '', stderr: expect.stringContaining(reason) });
    expect(mcp.json.error.message).toContain(reason);
    proxy.failAll();
    expect((await agent.call('list_project_handoffs')).isError).toBe(false);
  },
);

test.each(['drop-before', 'drop-after', '503'] as const)(
  '%s leaves a write unknown until it is repeated',
  async (fault) => {
    const agent = createAgent({ url: proxy.url, key: service.key });
    const input = buildHandoffInput(`mcp-${fault}`);
    void proxy.failNext(fault);
    expect((await agent.call('rsi_save_project_handoff', input)).json.error).toMatchObject({
      outcome: 'unknown',
      next: expect.stringContaining('Repeat this exact call'),
    });
    const expectedReceipt = { revision: 1, replayed: fault === 'drop-after' };
    expect((await agent.call('rsi_save_project_handoff', input)).json).toMatchObject(
      expectedReceipt,
    );

    const stdin = JSON.stringify([
      buildHandoffInput(`cli-${fault}`),
      buildSourceInput(`after-${fault}`),
    ]);
    void proxy.failNext(fault);
    expect(await runCliJson(['save', '-'], { env, stdin })).toMatchObject({
      status: 3,
      json: { unknown: 1, skipped: 1 },
    });
    expect(await runCliJson(['save', '-'], { env, stdin })).toMatchObject({
      status: 0,
      json: { results: [expectedReceipt, { replayed: false }] },
    });
  },
);

test('a key whose response is lost is not reported as refused', async () => {
  void proxy.failNext('drop-after', /^POST \/v1\/keys\//);
  const result = await runCli(['key', 'create', '--actor', 'lost', '--scope', 'read'], { env });
  expect(result).toMatchObject({ status: 3, stderr: expect.stringContaining('key list') });
});

test('a second list only catches up from the journal', async () => {
  const agent = createAgent({ url: proxy.url, key: service.key });
  await agent.call('list_project_handoffs');
  await agent.call('rsi_save_project_handoff', buildHandoffInput('newest'));
  proxy.requests.length = 0;
  expect((await agent.call('list_project_handoffs')).json.handoffs[0].key).toBe(
    'handoff:launch:newest',
  );
  expect(proxy.requests).toMatchObject([{ path: expect.stringMatching(/^\/v1\/events\//) }]);
});

test.each(['v1', 'v2'] as const)(
  'a long replay reports its progress to a %s client',
  async (sdk) => {
    const coreOnly = await startCoreOnlyService();
    onTestFinished(coreOnly.stop);
    for (let n = 0; n < 498; n++) await coreOnly.client('command', buildSourceInput(`s${n}`));
    const agent = await connectMcp(
      buildMcpConfiguration(buildAccessEnv(coreOnly.url, coreOnly.key)),
      sdk,
    );
    onTestFinished(agent.close);
    const reports: object[] = [];
    const { json } = await agent.call('read_records', { keys: ['s497'] }, (report) =>
      reports.push(report),
    );
    expect(json.records).toHaveLength(1);
    expect(reports[0]).toMatchObject({ progress: 100, total: 500 });
  },
);
