import { describe, expect, it } from 'vitest';
import type { Client } from '#/core/api/client.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { assembleContext } from '#/core/context/assemble-context.ts';
import { CONTEXT_FORMATS } from '#/core/context/request.ts';
import { buildHandoff, getDateInDays, type Write } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { createTestWorkspace, SERVICE_KINDS } from '#/testing/test-workspace.ts';
import type { Handoff } from './handoff.ts';

const SPEC: Write = ['spec', 'v1'];
const ORIGINAL = buildHandoff('drop', { summary: 'Drop the table' });
const createPin = (id: string, revision = 1) => ({ key: `handoff:launch:${id}`, revision });
const createCorrection = (id: string, changes: Partial<Handoff> = {}) =>
  buildHandoff(id, {
    summary: 'Do NOT drop the table',
    status: 'corrected',
    corrects: createPin('drop'),
    ...changes,
  });

const assembleOriginal = (workspace: Workspace, changes: object = {}) =>
  assembleContext(workspace, {
    project: 'launch',
    records: [createPin('drop')],
    scope_confirmation: 'whole_workspace',
    ...changes,
  });
const readCorrectedBy = async (workspace: Workspace, changes?: object) =>
  (await assembleOriginal(workspace, changes)).context.handoffs[0]!.corrected_by;

describe.each(SERVICE_KINDS)('corrected_by on the %s service', (kind) => {
  it('follows a correction as it is filed, revised and closed', async () => {
    const { workspace, otherActor } = await createTestWorkspace([SPEC, ORIGINAL], { kind });
    expect(await readCorrectedBy(workspace)).toBeUndefined();
    await otherActor.write(createCorrection('keep'));
    expect(await readCorrectedBy(workspace)).toEqual([createPin('keep')]);
    await otherActor.write(createCorrection('keep', { status: 'in_progress' }));
    expect(await readCorrectedBy(workspace)).toEqual([createPin('keep', 2)]);
    await otherActor.write(createCorrection('keep', { status: 'closed' }));
    expect(await readCorrectedBy(workspace)).toBeUndefined();
  });

  it('lists direct open corrections of any revision, newest first', async () => {
    const writes: Write[] = [
      SPEC,
      ORIGINAL,
      createCorrection('expired', { expires_at: getDateInDays(-1) }),
      createCorrection('keep'),
      createCorrection('indirect', { corrects: createPin('keep') }),
      createCorrection('foreign', { project: 'other' }),
      buildHandoff('referrer', { evidence: [createPin('drop')] }),
      [createPin('malformed').key, { corrects: createPin('drop') }],
      ORIGINAL,
    ];
    const { workspace } = await createTestWorkspace(writes, { kind });
    expect(await readCorrectedBy(workspace, { records: [createPin('drop', 2)] })).toEqual([
      createPin('keep'),
      createPin('expired'),
    ]);
  });

  it('searches further back when an older handoff is selected', async () => {
    const writes = [
      SPEC,
      ORIGINAL,
      createCorrection('keep'),
      buildHandoff('newer'),
      buildHandoff('newest'),
    ];
    const { workspace } = await createTestWorkspace(writes, { kind });
    expect(await readCorrectedBy(workspace, { records: [createPin('newest')] })).toBeUndefined();
    expect(await readCorrectedBy(workspace)).toEqual([createPin('keep')]);
  });

  it('drops a correction that a restored backup does not contain', async () => {
    let { workspace } = await createTestWorkspace([SPEC, ORIGINAL, createCorrection('lost')], {
      kind,
    });
    const connection: Workspace = {
      ...workspace,
      call: (...request) => workspace.call(...request),
    };
    expect(await readCorrectedBy(connection)).toEqual([createPin('lost')]);
    ({ workspace } = await createTestWorkspace(
      [SPEC, ORIGINAL, createCorrection('keep'), buildHandoff('other')],
      { kind },
    ));
    expect(await readCorrectedBy(connection)).toEqual([createPin('keep')]);
  });

  it('includes a correction that is revised between two pages of the search', async () => {
    const filler = Array.from({ length: 1001 }, (_, index) =>
      createCorrection(`filler-${index}`, { status: 'closed' }),
    );
    const writes = [SPEC, ORIGINAL, createCorrection('keep'), ...filler];
    const { workspace, otherActor } = await createTestWorkspace(writes, { kind });
    let pageCount = 0;
    const call: Client = async (name, input) => {
      if (name === 'records' && ++pageCount === 2) await otherActor.write(createCorrection('keep'));
      return workspace.call(name, input);
    };
    expect(await readCorrectedBy({ ...workspace, call })).toEqual([createPin('keep', 2)]);
  });
});

it.each(CONTEXT_FORMATS)('counts the pins in the %s budget, without content', async (format) => {
  const original = { ...ORIGINAL, reason: 'x'.repeat(600) };
  const { workspace } = await createTestWorkspace([SPEC, original, createCorrection('keep')]);
  const { text } = await assembleOriginal(workspace, { format });
  expect(text).toContain(
    format === 'json'
      ? '"corrected_by":[{"key":"handoff:launch:keep","revision":1}]'
      : '\n- Corrected by: `handoff:launch:keep@1`\n',
  );
  expect(text).not.toContain('Do NOT');
  const size = Buffer.byteLength(text);
  expect((await assembleOriginal(workspace, { format, byte_budget: size })).text).toBe(text);
  const { context } = await assembleOriginal(workspace, { format, byte_budget: size - 1 });
  expect(context.handoffs).toEqual([]);
});

it('masks a credential in the id of a correction', async () => {
  const { workspace } = await createTestWorkspace([
    SPEC,
    ORIGINAL,
    createCorrection(buildFakeCredential()),
  ]);
  const { text } = await assembleOriginal(workspace);
  expect(text).toContain('corrected_by');
  expect(text).not.toContain(buildFakeCredential());
});
