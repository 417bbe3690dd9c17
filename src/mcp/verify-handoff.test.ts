import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { startCoreOnlyService } from '#/testing/core-only-service.ts';
import { buildManifest, MATCH, WORK, writeFiles } from '#/testing/manifest-directory.ts';
import { createAgent } from '#/testing/mcp-agent.ts';

const parent = mkdtempSync(join(tmpdir(), 'verify-handoff-'));
const cwd = join(parent, 'agent');
writeFiles(join(cwd, 'work'), WORK);
const outside = writeFiles(join(parent, 'agent-other'), WORK);
symlinkSync(outside, join(cwd, 'link'));

const service = await startCoreOnlyService();
const agent = createAgent(service);
const initialCwd = process.cwd();
process.chdir(cwd);
afterAll(async () => {
  process.chdir(initialCwd);
  await service.stop();
  rmSync(parent, { recursive: true });
});

const manifest = buildManifest();
const verify = (input: object) =>
  agent.call('verify_handoff', { folder: 'work', current_revision: '7', ...input });

it('checks a manifest that is given inline', async () => {
  expect((await verify({ manifest })).json).toEqual(MATCH);
  expect((await verify({ manifest, current_revision: 8 })).json).toMatchObject({
    verified: false,
    executed: false,
    problems: [{ code: 'revision_changed' }],
  });
});

it('reports the paths that the manifest does not cover, and refuses an empty manifest', async () => {
  writeFiles(join(cwd, 'partial'), { ...WORK, 'bin/deploy': '' });
  expect((await verify({ manifest, folder: 'partial' })).json).toMatchObject({
    ...MATCH,
    not_covered: { count: 1, paths: [{ path: 'bin/deploy' }] },
  });
  const { json } = await verify({ manifest: { ...manifest, files: {}, items: [] } });
  expect(json.error).toMatchObject({ code: 'invalid_manifest', verified: false });
});

it('checks a pinned manifest, until a newer one is written', async () => {
  const pin = { key: 'manifest:ops:restore', revision: 1 };
  const write = (expected_revision: number) =>
    agent.call('rsi_write_record', {
      key: pin.key,
      value: { ...manifest, ...(expected_revision > 0 && { items: [] }) },
      expected_revision,
      request_id: `r${expected_revision}`,
    });
  await write(0);
  expect((await verify({ pin })).json).toEqual(MATCH);
  await write(1);
  expect((await verify({ pin })).json.error).toMatchObject({ code: 'stale_pins', executed: false });
});

it.each(['..', '../agent-other', '../absent', 'link'])(
  'refuses the directory %s',
  async (directory) => {
    for (const path of [directory, join(cwd, directory)]) {
      const { isError, json } = await verify({ manifest, folder: path });
      expect(isError).toBe(true);
      expect(json.error).toMatchObject({ code: 'not_allowed', verified: false, executed: false });
    }
  },
);

it('needs the current revision, and exactly one manifest', async () => {
  const getErrorMessage = async (input: object) => (await verify(input)).json.error.message;
  expect(await getErrorMessage({ manifest, current_revision: undefined })).toMatch(
    /^current_revision: /,
  );
  expect(await getErrorMessage({})).toContain('either manifest or pin');
});
