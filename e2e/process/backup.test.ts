import { copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { getSqlitePath } from '#/server/db/open-store.ts';
import { createTempDirectory } from '#/testing/temp-directory.ts';
import { runCli, runCliJson } from '../support/cli.ts';
import { startServer } from '../support/server.ts';

/** A workspace as the first release stored and exported it. These two files never change. */
const FORMAT_1 = 'e2e/process/format-1';
const FORMAT_1_KEY = `hd_${'1'.repeat(16)}_${'a'.repeat(43)}`;
const exported = readFileSync(`${FORMAT_1}/journal.jsonl`, 'utf8');
const lines = exported.trimEnd().split('\n');
const events = lines.slice(1, -1).map((line) => JSON.parse(line));

const server = await startServer();
afterAll(server.stop);
const dataArgs = ['--data', server.dataDir];

function importFile(content: string) {
  const file = join(createTempDirectory(), 'backup.jsonl');
  writeFileSync(file, content);
  return runCliJson(['workspace', 'import', file, ...dataArgs]);
}

test('a format 1 database opens, and accepts its key and new writes', async () => {
  const dataDir = createTempDirectory();
  copyFileSync(`${FORMAT_1}/handoff-desk.sqlite`, getSqlitePath(dataDir));
  const old = await startServer({ dataDir });
  onTestFinished(old.stop);
  const client = createClient({ url: old.url, key: FORMAT_1_KEY });
  expect((await client('events', {})).events).toEqual(events);
  const next = { key: 'requirement', value: 3, expected_revision: 2, request_id: 'next' };
  expect((await client('command', next)).event.sequence).toBe(events.length + 1);
});

test('a format 1 export imports, and exports to the same bytes', async () => {
  const { workspace_id, key } = (await importFile(exported)).json;
  expect((await createClient({ url: server.url, key })('events', {})).events).toEqual(events);
  expect((await runCli(['workspace', 'export', workspace_id, ...dataArgs])).stdout).toBe(exported);
});

test('a file with a wrong checksum imports nothing', async () => {
  const listWorkspaces = () => runCliJson(['workspace', 'list', ...dataArgs]);
  const before = await listWorkspaces();
  const { status, json } = await importFile(exported.replace('May', 'Mar'));
  expect([status, json.error.message]).toEqual([1, expect.stringContaining('checksum')]);
  expect(await listWorkspaces()).toEqual(before);
});

test('a journal larger than the heap streams out and in', async () => {
  function* journal() {
    for (let n = 1; n <= 100; n++) {
      const record = { key: 'large', revision: n, value: `${n}`.padEnd(1_000_000, '.') };
      yield { sequence: n, actor: 'agent', request_id: `r${n}`, record };
    }
  }
  const { workspace_id } = await server.createWorkspace({ journal: journal() });
  const env = { NODE_OPTIONS: '--max-old-space-size=80' };
  const file = join(createTempDirectory(), 'backup.jsonl');
  await runCli(['workspace', 'export', workspace_id, '--output', file, ...dataArgs], { env });
  const { key } = (await runCliJson(['workspace', 'import', file, ...dataArgs], { env })).json;
  const { records } = await createClient({ url: server.url, key })('records', {});
  expect(records).toMatchObject([{ revision: 100, value: '100'.padEnd(1_000_000, '.') }]);
});

test('--output makes a private file, and never replaces one', async () => {
  const file = join(createTempDirectory(), 'backup.jsonl');
  const runExport = () =>
    runCliJson(['workspace', 'export', server.workspace_id, '--output', file, ...dataArgs]);
  expect((await runExport()).json).toEqual({ file, events: 0 });
  expect(statSync(file).mode & 0o777).toBe(0o600);
  const first = readFileSync(file, 'utf8');
  expect((await runExport()).json.error.message).toContain('already exists');
  expect(readFileSync(file, 'utf8')).toBe(first);
});
