import { describe, expect, test } from 'vitest';
import { buildHandoff } from '#/testing/builders.ts';
import { createRestorableWorkspace } from '#/testing/restorable-workspace.ts';
import { SERVICE_KINDS } from '#/testing/test-workspace.ts';
import { readRecordsTool } from './read-records.ts';
import { RestoreGuard } from './restore-guard.ts';
import type { Session } from './session.ts';
import type { Tool } from './tool.ts';
import { saveHandoffTool, writeRecordTool } from './write-tools.ts';

const { contributed_by: _, ...handoff } = buildHandoff('a', {
  evidence: [{ key: 'req', revision: 2 }],
});
const pinInput = {
  ...handoff,
  expected_revision: 0,
  request_id: 'pin',
  scope_confirmation: 'whole_workspace',
};
const overwriteInput = { key: 'req', value: 'merged', expected_revision: 2, request_id: 'write' };

describe.each(SERVICE_KINDS)('on a %s service', (kind) => {
  async function createAgent() {
    const { workspace, api, restore } = await createRestorableWorkspace(
      [
        ['req', 1],
        ['spec', 1],
      ],
      kind,
    );
    const restoreGuard = new RestoreGuard();
    const guarded = restoreGuard.wrapWorkspace(workspace);
    const connection = { workspace: guarded };
    const session = { restoreGuard, connect: async () => connection } as Session;
    async function callTool(tool: Tool, input: object) {
      const { content } = await tool.run(input, session);
      return JSON.parse((content[0] as { text: string }).text);
    }
    async function replaceRevision() {
      await restore();
      await api.write(['req', 'after the restore']);
    }
    return { api, callTool, replaceRevision };
  }

  test.each([
    ['a pin', saveHandoffTool, pinInput, 'stale_pins'],
    ['an overwrite', writeRecordTool, overwriteInput, 'revision_conflict'],
  ])('refuses %s of a replaced revision until it is read again', async (_, tool, input, code) => {
    const { api, callTool, replaceRevision } = await createAgent();
    await api.write(['req', 'before the restore']);
    await callTool(readRecordsTool, { keys: ['req'] });
    await replaceRevision();

    const watermark = await api.watermark();
    const expected = { code, message: expect.stringContaining('req@2 is not the revision') };
    expect((await callTool(tool, input)).error).toMatchObject(expected);
    await callTool(readRecordsTool, { prefix: '' });
    expect((await callTool(tool, input)).error).toMatchObject(expected);
    expect(await api.watermark()).toBe(watermark);

    await callTool(readRecordsTool, { keys: ['req'] });
    expect((await callTool(tool, input)).error).toBeUndefined();
    expect(await api.watermark()).toBe(watermark + 1);
  });

  test("refuses a write based on the agent's own lost write, and accepts an unaffected one", async () => {
    const { callTool, replaceRevision } = await createAgent();
    await callTool(readRecordsTool, { keys: ['spec'] });
    const update = { key: 'req', value: 'lost', expected_revision: 1, request_id: 'first' };
    await callTool(writeRecordTool, update);
    await replaceRevision();
    expect((await callTool(writeRecordTool, overwriteInput)).error.code).toBe('revision_conflict');
    expect((await callTool(writeRecordTool, { ...update, key: 'spec' })).error).toBeUndefined();
  });
});
