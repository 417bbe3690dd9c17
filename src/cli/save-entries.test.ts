import { describe, expect, test } from 'vitest';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { createTestWorkspace, SERVICE_KINDS } from '#/testing/test-workspace.ts';
import { buildHandoffInput, buildSourceInput } from '#/testing/write-inputs.ts';
import { saveInOrder } from './save-entries.ts';

describe.each(SERVICE_KINDS)('on a %s service', (kind) => {
  async function saveInputs(...inputs: unknown[]) {
    const { workspace } = await createTestWorkspace([['existing', 'Theirs']], { kind });
    const entries = inputs.map((input, index) => ({ input, line: index + 1 }));
    return Array.fromAsync(saveInOrder(workspace, entries));
  }

  test('explains how to save a bare manifest', async () => {
    expect(await saveInputs({ schema: 'handoff-manifest/1', files: {} })).toMatchObject([
      { error: { message: expect.stringContaining('as the value of a source') } },
    ]);
  });

  test('refuses each invalid entry, and saves the others', async () => {
    const results = await saveInputs(
      buildHandoffInput('blank', { summary: '' }),
      7,
      buildSourceInput('leak', buildFakeCredential()),
      buildSourceInput('valid'),
    );
    expect(results).toMatchObject([
      { line: 1, outcome: 'refused', error: { issues: [{ field: 'summary' }] } },
      { line: 2, outcome: 'refused' },
      { line: 3, outcome: 'refused', error: { code: 'credential_detected' } },
      { line: 4, outcome: 'saved', key: 'valid' },
    ]);
    expect(JSON.stringify(results)).not.toContain(buildFakeCredential());
  });

  test('refuses to cite or overwrite a revision that an earlier entry failed to write', async () => {
    const results = await saveInputs(
      buildSourceInput('existing', 'Ours'),
      buildHandoffInput('citing', { evidence: [{ key: 'existing', revision: 1 }] }),
      buildSourceInput('existing', 'Ours again', 1),
    );
    const refusal = { error: { message: expect.stringContaining('existing@1 from line 1') } };
    expect(results).toMatchObject([{ error: { code: 'revision_conflict' } }, refusal, refusal]);
  });
});
