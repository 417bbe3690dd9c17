import { spawnSync } from 'node:child_process';
import { existsSync, utimesSync, watch } from 'node:fs';
import { open, stat, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { generateRandomHex } from '#/core/api/ids.ts';
import { getCredentialId } from '#/core/api/key-format.ts';
import { readKeyFile } from '#/node/key-file.ts';
import { createAgent } from '#/testing/mcp-agent.ts';
import { createTempKeyFile } from '#/testing/temp-key-file.ts';
import { buildSourceInput } from '#/testing/write-inputs.ts';
import { buildAccessEnv, CLI_PATH, runCli, runCliJson, startCli } from '../support/cli.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { startServer, type TestServer } from '../support/server.ts';

const ROTATE_ARGS = ['key', 'rotate', '--operation-id', 'op'];
const ROTATE_REQUEST = /^POST \/v1\/keys\/rotate\//;
const ANY_KEY = /hd_[0-9a-f]{16}_/;

let server: TestServer;
beforeAll(async () => void (server = await startServer()));
afterAll(() => server.stop());

/** Creates an actor with its own key file and its own fault proxy to the shared server. */
async function createActor() {
  const actor = `agent-${generateRandomHex(4)}`;
  const key = await server.createKey(actor, 'write');
  const keyFile = createTempKeyFile(key);
  const proxy = await startFaultProxy(server.url);
  onTestFinished(proxy.stop);
  const env = { HANDOFF_DESK_URL: proxy.url, HANDOFF_DESK_KEY_FILE: keyFile };

  async function startAgent() {
    const agent = createAgent({ url: proxy.url, key, keyFile });
    const write = async () =>
      (await agent.call('rsi_write_record', buildSourceInput(generateRandomHex(8)))).json;
    expect(await write()).toMatchObject({ revision: 1 });
    return { ...agent, write };
  }

  async function expectOneKeyWorks(rotations: number) {
    const keys = (await server.client('listKeys', {})).keys.filter(
      (entry) => entry.actor === actor,
    );
    const keyState = await readKeyFile(keyFile);
    const { principal } = await createClient({ url: server.url, key: keyState.key })(
      'workspace',
      {},
    );
    expect(keys.filter(({ revoked_at }) => !revoked_at)).toMatchObject([
      { credential_id: principal.credential_id },
    ]);
    expect([keys.length, keyState.pending]).toEqual([rotations + 1, undefined]);
    expect((await stat(keyFile)).mode & 0o777).toBe(0o600);
  }
  return { key, keyFile, proxy, env, startAgent, expectOneKeyWorks };
}

test.for([
  { step: 'verifying', request: 1 },
  { step: 'saving the pending rotation', write: 1 },
  { step: 'sending, before the server has it', request: 2 },
  { step: 'sending, while the server swaps', request: 2, isDelivered: true },
  { step: 'probing the old key', request: 3 },
  { step: 'probing the new key', request: 4 },
  { step: 'saving the promotion', write: 2 },
])('kill -9 while $step leaves a valid key', async ({ request, write, isDelivered }) => {
  const { keyFile, proxy, env, startAgent, expectOneKeyWorks } = await createActor();
  const agent = await startAgent();
  const { child, finished } = startCli(ROTATE_ARGS, { env });

  let requests = 0;
  proxy.failAll(() => {
    if (++requests !== request) return undefined;
    child.kill('SIGKILL');
    return isDelivered ? 'drop-after' : 'drop-before';
  });
  const temporaryFiles = new Set();
  const watcher = watch(dirname(keyFile), (_, name) => {
    if (/\.\d+$/.test(name ?? '') && temporaryFiles.add(name).size === write) child.kill('SIGKILL');
  });
  const { status } = await finished;
  watcher.close();
  proxy.failAll();
  // Backdating the killed process's lock avoids waiting for it to expire.
  if (existsSync(`${keyFile}.lock`)) utimesSync(`${keyFile}.lock`, 0, 0);
  // The process can finish its last write and exit before the signal arrives.
  expect(write === 2 ? [null, 0] : [null]).toContain(status);

  expect(await agent.write()).toMatchObject({ revision: 1 });
  expect(await runCli(ROTATE_ARGS, { env })).toMatchObject({ status: 0 });
  await expectOneKeyWorks(1);
  expect(await agent.write()).toMatchObject({ revision: 1 });
});

test.for([
  { ids: ['same', 'same'], rotations: 1 },
  { ids: ['one', 'other'], rotations: 2 },
])('two processes racing with $ids rotate $rotations time(s)', async ({ ids, rotations }) => {
  const { proxy, env, startAgent, expectOneKeyWorks } = await createActor();
  const agent = await startAgent();
  proxy.failAll(() => ({ delayMs: 50 }));
  const processes = ids.map((id) => runCli(['key', 'rotate', '--operation-id', id], { env }));
  await proxy.failNext({ delayMs: 200 }, ROTATE_REQUEST);
  expect(await agent.write()).toMatchObject({ revision: 1 });
  const results = await Promise.all(processes);
  expect(results).toMatchObject([{ status: 0 }, { status: 0 }]);
  expect(JSON.stringify(results)).not.toMatch(ANY_KEY);
  await expectOneKeyWorks(rotations);
  expect(await agent.write()).toMatchObject({ revision: 1 });
});

test.for(['drop-before', 'drop-after', '503'] as const)(
  'an agent rotates through %s and keeps working',
  async (fault) => {
    const { keyFile, proxy, startAgent, expectOneKeyWorks } = await createActor();
    const agent = await startAgent();
    const rotate = (confirmation: string) =>
      agent.call('rotate_credential', { confirmation, operation_id: 'op' });
    expect((await rotate('yes')).json.error).toMatchObject({
      code: 'invalid_request',
      outcome: 'refused',
    });

    void proxy.failNext(fault, ROTATE_REQUEST);
    const { json, text } = await rotate('rotate');
    expect(json.credential_id).toBe(getCredentialId((await readKeyFile(keyFile)).key));
    expect(text).not.toMatch(ANY_KEY);
    expect((await rotate('rotate')).json).toEqual({ ...json, replayed: true });
    await expectOneKeyWorks(1);
    expect(await agent.write()).toMatchObject({ revision: 1 });
  },
);

test('a rotation that never arrives is unknown, does not stop other work, and is finished by it', async () => {
  const { proxy, env, expectOneKeyWorks } = await createActor();
  proxy.failAll(({ method, path }) =>
    ROTATE_REQUEST.test(`${method} ${path}`) ? 'drop-before' : undefined,
  );
  expect(await runCliJson(ROTATE_ARGS, { env })).toMatchObject({
    status: 3,
    json: { error: { outcome: 'unknown' } },
  });
  expect(await runCli(['list'], { env })).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('stays pending'),
  });
  proxy.failAll();
  expect(await runCli(['list'], { env })).toMatchObject({ status: 0 });
  await expectOneKeyWorks(1);
});

test('a request delivered after --abandon locks out neither the CLI nor a running agent', async () => {
  const { key, keyFile, proxy, env, startAgent, expectOneKeyWorks } = await createActor();
  const agent = await startAgent();
  proxy.failAll(({ method }) => (method === 'POST' ? '503' : undefined));
  await runCli(ROTATE_ARGS, { env });
  proxy.failAll();
  expect(await runCli(['key', 'rotate', '--abandon'], { env })).toMatchObject({ status: 0 });
  expect(await runCli(['list'], { env })).toMatchObject({ status: 0 });
  await expectOneKeyWorks(0);

  const delayed = proxy.requests.find(({ method, path }) =>
    ROTATE_REQUEST.test(`${method} ${path}`),
  )!;
  await createClient({ url: server.url, key })('rotateKey', JSON.parse(delayed.body));
  const abandonedState = await readKeyFile(keyFile);
  expect(await runCli(['list'], { env })).toMatchObject({ status: 0 });
  await expectOneKeyWorks(1);

  await writeFile(keyFile, JSON.stringify(abandonedState));
  expect(await agent.write()).toMatchObject({ revision: 1 });
  await expectOneKeyWorks(1);
});

test("a running agent does not adopt another workspace's key from its file", async () => {
  const { key, keyFile, startAgent } = await createActor();
  const agent = await startAgent();
  const other = await server.createWorkspace();
  await writeFile(keyFile, other.key);
  await server.client('revokeKey', { credential_id: getCredentialId(key)! });
  expect(await agent.write()).toMatchObject({
    error: { code: 'misconfigured', outcome: 'refused' },
  });
  expect(await other.client('events', {})).toMatchObject({ high_watermark: 0 });
});

test('key create makes a redirected output file private', async () => {
  const keyFile = createTempKeyFile('');
  await using output = await open(keyFile, 'w');
  await output.chmod(0o644);
  spawnSync(process.execPath, [CLI_PATH, 'key', 'create', '--actor', 'a', '--scope', 'read'], {
    env: buildAccessEnv(server.url, server.key),
    stdio: ['ignore', output.fd, 'ignore'],
  });
  expect((await readKeyFile(keyFile)).key).toMatch(ANY_KEY);
  expect((await stat(keyFile)).mode & 0o777).toBe(0o600);
});

test('a key in a variable is not rotated, and the message says how to move it', async () => {
  const result = await runCli(ROTATE_ARGS, { env: buildAccessEnv(server.url, server.key) });
  expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('--key-file') });
});
