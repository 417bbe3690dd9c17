import { expect, test } from 'vitest';
import { createTestWorkspace } from '#/testing/test-workspace.ts';
import { buildSourceInput } from '#/testing/write-inputs.ts';
import { saveRecord } from './save-record.ts';

test.each([[Infinity], [{ runs: [1, -Infinity] }]])(
  '%o is refused, not saved with null',
  async (value) => {
    const { workspace, otherActor } = await createTestWorkspace();
    expect(await saveRecord(workspace, buildSourceInput('result', value))).toMatchObject({
      outcome: 'refused',
      error: { code: 'invalid_request', details: { issues: [{ field: 'value' }] } },
    });
    expect(await otherActor.watermark()).toBe(0);
  },
);

test('unchanged content writes nothing, but only at the current revision', async () => {
  const { workspace, otherActor } = await createTestWorkspace([
    ['result', 'first'],
    ['result', { a: 1, b: 2 }],
  ]);
  const request = { key: 'result', value: { b: 2, a: 1 }, request_id: 'again' };
  expect(await saveRecord(workspace, { ...request, expected_revision: 2 })).toMatchObject({
    outcome: 'saved',
    unchanged: true,
    event: { record: { revision: 2 } },
  });
  expect(await saveRecord(workspace, { ...request, expected_revision: 1 })).toMatchObject({
    error: { code: 'revision_conflict' },
  });
  expect(await otherActor.watermark()).toBe(2);
});
