import { describe, expect, test } from 'vitest';
import { generateRequestId } from '#/core/api/ids.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { assembleContext } from '#/core/context/assemble-context.ts';
import type { TriageAction } from '#/core/handoffs/triage-actions.ts';
import { buildHandoff, getDateInDays } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { createTestWorkspace, dropWriteResponses } from '#/testing/test-workspace.ts';
import { attemptBatch } from './write-batch.ts';
import type { WriteStep } from './write-step.ts';

const pin = (id: string, revision = 1) => ({ key: `handoff:launch:${id}`, revision });
const getOutcomes = (steps: WriteStep[]) =>
  steps.map(({ result }) =>
    result?.outcome === 'refused' ? result.error.code : (result?.outcome ?? 'pending'),
  );

type StepInput = Pick<WriteStep, 'key' | 'revision'> & Partial<WriteStep>;

async function runBatch(
  workspace: Workspace,
  inputs: StepInput[],
  { cascadesPins = false, isValidated = false } = {},
) {
  const steps = inputs.map((input) => ({
    action: { kind: 'cascade' as const },
    requestId: generateRequestId(),
    ...input,
  }));
  return (await attemptBatch(workspace, { steps, cascadesPins, isValidated })).steps;
}

const createUndoSteps = (steps: WriteStep[]): StepInput[] =>
  steps.map(({ key, revision }) => ({
    key,
    revision: revision + 1,
    action: { kind: 'undo', preview: {} },
  }));

describe('on a stale and expired handoff with unknown fields', () => {
  const stored = { ...buildHandoff('plan', { expires_at: getDateInDays(-1) }), ticket: 7 };
  const open = () => createTestWorkspace([['spec', 'v1'], stored, ['spec', 'v2']]);
  const later = getDateInDays(7);

  test.each<[TriageAction, object]>([
    [{ kind: 'continue' }, { status: 'in_progress' }],
    [{ kind: 'close' }, { status: 'closed' }],
    [
      { kind: 'send_back', note: ' Redo ' },
      { status: 'proposed', next_step: 'Sent back by reviewer: Redo\n\nNext step of plan' },
    ],
    [
      { kind: 'block', note: 'Legal' },
      { status: 'blocked', next_step: 'Blocked by reviewer: Legal\n\nNext step of plan' },
    ],
    [{ kind: 'reassign', review_owner: 'Ops' }, { review_owner: 'Ops' }],
    [{ kind: 'extend', expires_at: later }, { expires_at: later }],
    [
      { kind: 'repin', pins: [{ key: 'spec', revision: 2 }] },
      { evidence: [{ key: 'spec', revision: 2 }] },
    ],
  ])('$kind changes only what it names, and Undo takes it back', async (action, changes) => {
    const { workspace, otherActor } = await open();
    const results = await runBatch(workspace, [{ ...pin('plan'), action }]);
    expect(await otherActor.readHandoff('plan')).toEqual({
      ...stored,
      ...changes,
      contributed_by: 'reviewer',
    });
    await runBatch(workspace, createUndoSteps(results));
    expect(await otherActor.readHandoff('plan')).toEqual({ ...stored, contributed_by: 'reviewer' });
  });

  test.each<[TriageAction, string]>([
    [{ kind: 'send_back', note: ' ' }, 'invalid_request'],
    [{ kind: 'send_back', note: 'x'.repeat(7990) }, 'invalid_request'],
    [{ kind: 'block', note: buildFakeCredential() }, 'credential_detected'],
    [{ kind: 'reassign', review_owner: 'x'.repeat(121) }, 'invalid_request'],
    [{ kind: 'extend', expires_at: getDateInDays(91) }, 'invalid_expiry'],
    [{ kind: 'repin', pins: [{ key: 'spec', revision: 1 }] }, 'stale_pins'],
    [{ kind: 'mark_ready' }, 'invalid_expiry'],
  ])('a bad $kind is refused (%#)', async (action, code) => {
    const { workspace, otherActor } = await open();
    expect(getOutcomes(await runBatch(workspace, [{ ...pin('plan'), action }]))).toEqual([code]);
    expect(await otherActor.watermark()).toBe(3);
  });
});

test('Mark ready needs current pins', async () => {
  const proposed = (id: string, revision: number) =>
    buildHandoff(id, { status: 'proposed', evidence: [{ key: 'spec', revision }] });
  const { workspace } = await createTestWorkspace([
    ['spec', 'v1'],
    proposed('a', 1),
    ['spec', 'v2'],
    proposed('b', 2),
  ]);
  const steps = ['a', 'b'].map((id) => ({ ...pin(id), action: { kind: 'mark_ready' as const } }));
  expect(getOutcomes(await runBatch(workspace, steps))).toEqual(['stale_pins', 'saved']);
});

test('a handoff that holds a credential can be closed', async () => {
  const leaky = buildHandoff('plan', { reason: buildFakeCredential() });
  const { workspace, otherActor } = await createTestWorkspace([['spec', 'v1'], leaky]);
  await runBatch(workspace, [{ ...pin('plan'), action: { kind: 'close' } }]);
  expect(await otherActor.readHandoff('plan')).toMatchObject({
    status: 'closed',
    reason: leaky.reason,
  });
});

test('each handoff of a bulk move has its own outcome', async () => {
  const { workspace, otherActor } = await createTestWorkspace([
    buildHandoff('a'),
    buildHandoff('b'),
    ['handoff:launch:c', null],
  ]);
  await otherActor.write(buildHandoff('b'));
  const steps = ['a', 'b', 'c'].map((id) => ({ ...pin(id), action: { kind: 'close' as const } }));
  expect(getOutcomes(await runBatch(workspace, steps))).toEqual([
    'saved',
    'revision_conflict',
    'not_allowed',
  ]);
});

describe('carrying pins', () => {
  // c corrects b, which corrects a, and c also cites a.
  const chain = () =>
    createTestWorkspace([
      ['spec', 'v1'],
      buildHandoff('a'),
      buildHandoff('b', { status: 'corrected', corrects: pin('a') }),
      buildHandoff('c', { status: 'corrected', corrects: pin('b'), evidence: [pin('a')] }),
    ]);
  const steps = [pin('c'), pin('b'), { ...pin('a'), action: { kind: 'close' as const } }];
  const contextAt = (revision: number) => ({
    project: 'launch',
    records: [pin('b', revision), pin('c', revision)],
    scope_confirmation: 'whole_workspace',
  });

  test('writes each handoff once and leaves the chain fit to assemble, also after Undo', async () => {
    const { workspace, otherActor } = await chain();
    const results = await runBatch(workspace, steps, { cascadesPins: true });
    expect((await assembleContext(workspace, contextAt(2))).context.handoffs).toHaveLength(2);

    await runBatch(workspace, createUndoSteps(results), { cascadesPins: true });
    expect((await otherActor.readHandoff('a')).status).toBe('ready_for_review');
    expect((await assembleContext(workspace, contextAt(3))).context.handoffs).toHaveLength(2);
  });

  test('never moves a pin that was already stale', async () => {
    const { workspace, otherActor } = await chain();
    await otherActor.write(buildHandoff('a', { summary: 'Rewritten' }));
    const closeBoth = [pin('a', 2), pin('b')].map((seen) => ({
      ...seen,
      action: { kind: 'close' as const },
    }));
    await runBatch(workspace, closeBoth, { cascadesPins: true });
    expect(await otherActor.readHandoff('b')).toMatchObject({
      status: 'closed',
      corrects: pin('a'),
    });
  });

  test('a re-pin follows its target when that moves in the same batch', async () => {
    const { workspace, otherActor } = await chain();
    await otherActor.write(buildHandoff('a', { summary: 'Rewritten' }));
    const repinAndMove = [
      { ...pin('b'), action: { kind: 'repin' as const, pins: [pin('a', 2)] } },
      { ...pin('a', 2), action: { kind: 'continue' as const } },
    ];
    await runBatch(workspace, repinAndMove, { cascadesPins: true });
    expect((await otherActor.readHandoff('b')).corrects).toEqual(pin('a', 3));
  });

  test('resumes the chain after a lost response, and writes each handoff once', async () => {
    const { workspace, otherActor, intercept } = await chain();
    intercept(dropWriteResponses);
    const pending = await runBatch(workspace, steps, { cascadesPins: true });
    expect(getOutcomes(pending)).toEqual(['pending', 'pending', 'pending']);
    expect(await otherActor.watermark()).toBe(5);

    intercept();
    const finished = await runBatch(workspace, pending, { cascadesPins: true, isValidated: true });
    expect(getOutcomes(finished)).toEqual(['saved', 'saved', 'saved']);
    expect(await otherActor.watermark()).toBe(7);
    expect((await assembleContext(workspace, contextAt(2))).context.handoffs).toHaveLength(2);
  });
});

test('an action that changes nothing writes no revision', async () => {
  const { workspace, otherActor } = await createTestWorkspace([
    ['spec', 'v1'],
    buildHandoff('plan'),
  ]);
  const action = { kind: 'reassign', review_owner: 'reviewer' } as const;
  const [step] = await runBatch(workspace, [{ ...pin('plan'), action }]);
  expect(step?.result).toMatchObject({ outcome: 'saved', revision: 1 });
  expect(await otherActor.watermark()).toBe(2);
});

describe('review notes', () => {
  const sendBack = { kind: 'send_back', note: 'Add numbers.\n\nAnd a source.' } as const;
  const block = { kind: 'block', note: 'Legal' } as const;

  test.each<[TriageAction[], string]>([
    [[sendBack, { kind: 'mark_ready' }], ''],
    [[block, { kind: 'continue' }], ''],
    [[block, { kind: 'close' }], ''],
    [[sendBack, block, sendBack, sendBack, { kind: 'continue' }], ''],
    [[sendBack, block], 'Blocked by reviewer: Legal\n\n'],
    [[block, { kind: 'reassign', review_owner: 'Ops' }], 'Blocked by reviewer: Legal\n\n'],
  ])('a note lasts until the handoff leaves its status (%#)', async (actions, expectedPrefix) => {
    const { workspace, otherActor } = await createTestWorkspace([
      ['spec', 'v1'],
      buildHandoff('plan'),
    ]);
    for (const [index, action] of actions.entries()) {
      const steps = await runBatch(workspace, [{ ...pin('plan', index + 1), action }]);
      expect(getOutcomes(steps)).toEqual(['saved']);
    }
    expect((await otherActor.readHandoff('plan')).next_step).toBe(
      `${expectedPrefix}Next step of plan`,
    );
  });

  test('undoing Continue restores the note with the status', async () => {
    const { workspace, otherActor } = await createTestWorkspace([
      ['spec', 'v1'],
      buildHandoff('plan'),
    ]);
    await runBatch(workspace, [{ ...pin('plan'), action: block }]);
    const blocked = await otherActor.readHandoff('plan');
    const steps = await runBatch(workspace, [{ ...pin('plan', 2), action: { kind: 'continue' } }]);
    await runBatch(workspace, createUndoSteps(steps));
    expect(await otherActor.readHandoff('plan')).toEqual(blocked);
  });
});
