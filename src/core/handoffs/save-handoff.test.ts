import { describe, expect, test } from 'vitest';
import { buildHandoff, getDateInDays } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import {
  createTestWorkspace,
  dropWriteResponses,
  SERVICE_KINDS,
} from '#/testing/test-workspace.ts';
import { DAY_MS } from './expiry.ts';
import { saveHandoff } from './save-handoff.ts';

const KEY = 'handoff:launch:plan';
const plan = buildHandoff('plan');
const pin = (key: string, revision = 1) => ({ key, revision });
const input = (changes = {}) => ({
  ...plan,
  expected_revision: 0,
  request_id: 'first',
  scope_confirmation: 'whole_workspace',
  ...changes,
});

describe.each(SERVICE_KINDS)('on a %s service', (kind) => {
  test('stores the fields under the authenticated actor, whatever the input claims', async () => {
    const { workspace, otherActor } = await createTestWorkspace([['spec', 'v1']], { kind });
    expect((await saveHandoff(workspace, input({ contributed_by: 'boss' }))).outcome).toBe('saved');
    expect(await otherActor.readHandoff('plan')).toEqual({ ...plan, contributed_by: 'reviewer' });
  });

  test('keeps the unknown fields of the revision it replaces, and drops a removed correction', async () => {
    const stored = { ...plan, corrects: pin('handoff:launch:old'), ticket: 7 };
    const { workspace, otherActor } = await createTestWorkspace(
      [
        ['spec', 'v1'],
        [KEY, stored],
      ],
      { kind },
    );
    await saveHandoff(workspace, input({ expected_revision: 1 }));
    expect(await otherActor.readHandoff('plan')).toEqual({
      ...plan,
      contributed_by: 'reviewer',
      ticket: 7,
    });
  });

  test('a retry reports success after the evidence, the handoff and the clock have moved on', async () => {
    const { workspace, otherActor, intercept } = await createTestWorkspace(
      [
        ['spec', 'v1'],
        [KEY, { ...plan, ticket: 7 }],
      ],
      { kind },
    );
    const request = input({ expected_revision: 1, reason: 'Revised' });
    intercept(dropWriteResponses);
    expect((await saveHandoff(workspace, request)).outcome).toBe('unknown');
    intercept(async () => new Response('', { status: 503 }));
    expect((await saveHandoff(workspace, request)).outcome).toBe('unknown');
    intercept();
    await otherActor.write(['spec', 'v2']);
    await otherActor.write([KEY, { ...plan, ticket: 8 }]);

    const retry = await saveHandoff(workspace, request, Date.now() + 60 * DAY_MS);
    expect(retry).toMatchObject({
      outcome: 'saved',
      replayed: true,
      event: { record: { revision: 2 } },
    });
    expect((await saveHandoff(workspace, { ...request, summary: 'Other' })).outcome).toBe(
      'refused',
    );
    expect((await otherActor.read(KEY))?.revision).toBe(3);
  });

  test('of eight writers at one revision, one wins', async () => {
    const { workspace } = await createTestWorkspace([['spec', 'v1'], plan], { kind });
    const writers = Array.from({ length: 8 }, (_, n) =>
      input({ expected_revision: 1, request_id: `w${n}`, summary: `Writer ${n}` }),
    );
    const results = await Promise.all(writers.map((request) => saveHandoff(workspace, request)));
    const outcomes = results.map((result) =>
      result.outcome === 'saved' ? 'saved' : result.error.code,
    );
    expect(outcomes.sort()).toEqual([...Array(7).fill('revision_conflict'), 'saved']);
  });
});

test.each([
  ['project', { project: '-launch' }],
  ['id', { id: 'x'.repeat(65) }],
  ['summary', { summary: '😀'.repeat(501) }],
  ['reason', { reason: ' \n' }],
  ['next_step', { next_step: 'x'.repeat(8001) }],
  ['review_owner', { review_owner: '' }],
  ['status', { status: 'approved' }],
  ['evidence', { evidence: [] }],
  ['evidence', { evidence: [pin('spec'), pin('spec')] }],
  ['evidence', { evidence: Array.from({ length: 33 }, (_, n) => pin(`s${n}`)) }],
  ['evidence', { evidence: [pin(KEY)] }],
  ['evidence: spec is pinned at revision 2', { evidence: [pin('spec', 2)] }],
  ['evidence: nothing does not exist', { evidence: [pin('nothing')] }],
  ['expires_at', { expires_at: getDateInDays(1).replace('Z', '') }],
  ['expires_at', { expires_at: getDateInDays(-1) }],
  ['expires_at', { expires_at: getDateInDays(91) }],
  ['corrects', { status: 'corrected' }],
  ['corrects', { corrects: pin('spec') }],
  ['corrects', { corrects: pin(KEY) }],
  ['corrects', { corrects: pin('handoff:other:one') }],
  ['corrects: handoff:launch:broken is not', { corrects: pin('handoff:launch:broken') }],
  ['scope_confirmation', { scope_confirmation: undefined }],
  ['priority', { priority: 1 }],
  ['reason: Contains what looks like a credential', { reason: `Use ${buildFakeCredential()}` }],
  ['cannot be at revision 3', { expected_revision: 3 }],
])('refuses, names %s and writes nothing (%#)', async (named, changes) => {
  const { workspace, otherActor } = await createTestWorkspace([
    ['spec', 'v1'],
    ['handoff:launch:broken', 7],
    buildHandoff('one', { project: 'other' }),
  ]);
  const result = await saveHandoff(workspace, input(changes));
  expect(result).toMatchObject({
    outcome: 'refused',
    error: { message: expect.stringContaining(named) },
  });
  expect(await otherActor.watermark()).toBe(3);
});

test('accepts each limit exactly, counting code points', async () => {
  const { workspace } = await createTestWorkspace([['spec', 'v1']]);
  const now = Date.now();
  const atLimits = {
    project: 'p'.repeat(48),
    id: 'i'.repeat(64),
    summary: '😀'.repeat(500),
    reason: 'é'.repeat(8000),
    expires_at: new Date(now + 90 * DAY_MS).toISOString(),
  };
  expect((await saveHandoff(workspace, input(atLimits), now)).outcome).toBe('saved');
});

test('a stale and expired handoff can be withdrawn, but not changed on the way', async () => {
  const expires_at = getDateInDays(-1);
  const { workspace } = await createTestWorkspace([
    ['spec', 'v1'],
    { ...plan, expires_at },
    ['spec', 'v2'],
  ]);
  const save = async (changes: object) =>
    (await saveHandoff(workspace, input({ expires_at, expected_revision: 1, ...changes }))).outcome;
  expect(await save({ status: 'closed', summary: 'Rewritten' })).toBe('refused');
  expect(await save({ status: 'in_progress' })).toBe('refused');
  expect(await save({ status: 'blocked' })).toBe('saved');
  expect(await save({ status: 'closed', expected_revision: 2, request_id: 'second' })).toBe(
    'saved',
  );
});

test('a reader is told why it cannot save', async () => {
  const { workspace } = await createTestWorkspace([['spec', 'v1']], { scope: 'read' });
  expect(await saveHandoff(workspace, input())).toMatchObject({
    outcome: 'refused',
    error: { code: 'forbidden' },
  });
});

describe('a review note', () => {
  const note = 'Sent back by mira: Add numbers.\n\nAnd a source.\n\n';
  const sentBack = { ...plan, status: 'proposed', next_step: note + plan.next_step } as const;
  const openSentBack = () => createTestWorkspace([['spec', 'v1'], plan, sentBack]);

  test.each([
    [`${note}Publish.`, 'ready_for_review', 'Publish.'],
    [`Done.\n\n${note}Publish.`, 'in_progress', 'Done.\n\nPublish.'],
    ['Publish.\n\nThen tell mira.', 'ready_for_review', 'Publish.\n\nThen tell mira.'],
    [`${note}Publish.`, 'proposed', `${note}Publish.`],
  ])('saving %j as %s stores %j, also on a retry', async (next_step, status, expected) => {
    const { workspace, otherActor } = await openSentBack();
    const request = input({ expected_revision: 2, next_step, status });
    await saveHandoff(workspace, request);
    expect(await saveHandoff(workspace, request)).toMatchObject({ replayed: true });
    expect((await otherActor.readHandoff('plan')).next_step).toBe(expected);
  });

  test('is not copied into a correction', async () => {
    const { workspace, otherActor } = await openSentBack();
    await saveHandoff(
      workspace,
      input({ ...sentBack, id: 'fix', status: 'corrected', corrects: pin(KEY, 2) }),
    );
    expect((await otherActor.readHandoff('fix')).next_step).toBe(plan.next_step);
  });

  test('cannot be the whole next step of a resubmitted handoff', async () => {
    const { workspace } = await openSentBack();
    expect(
      await saveHandoff(workspace, input({ expected_revision: 2, next_step: note })),
    ).toMatchObject({
      outcome: 'refused',
      error: { details: { issues: [{ field: 'next_step' }] } },
    });
  });

  test.each([
    ['removes a note that an agent added when blocking', [plan], plan.next_step],
    [
      'keeps text that the handoff was filed with',
      [],
      `Blocked by legal: wait.\n\n${plan.next_step}`,
    ],
  ])('unblocking %s', async (_, earlier, expected) => {
    const next_step = `Blocked by legal: wait.\n\n${plan.next_step}`;
    const { workspace, otherActor } = await createTestWorkspace([
      ['spec', 'v1'],
      ...earlier,
      { ...plan, status: 'blocked', next_step },
    ]);
    await saveHandoff(workspace, input({ expected_revision: earlier.length + 1, next_step }));
    expect((await otherActor.readHandoff('plan')).next_step).toBe(expected);
  });
});

test('saving the current content writes nothing', async () => {
  const { workspace, otherActor } = await createTestWorkspace([['spec', 'v1'], plan]);
  expect(await saveHandoff(workspace, input({ expected_revision: 1 }))).toMatchObject({
    outcome: 'saved',
    unchanged: true,
    event: { record: { revision: 1 } },
  });
  expect(await otherActor.watermark()).toBe(2);
});

test.each([
  ['ready_for_review', 'refused'],
  ['closed', 'saved'],
] as const)('a circular pin through a handoff that is %s is %s', async (status, outcome) => {
  const { workspace } = await createTestWorkspace([
    ['spec', 'v1'],
    plan,
    buildHandoff('middle', { status, evidence: [pin(KEY)] }),
    buildHandoff('last', { evidence: [pin('handoff:launch:middle')] }),
  ]);
  const request = input({ expected_revision: 1, evidence: [pin('handoff:launch:last')] });
  expect((await saveHandoff(workspace, request)).outcome).toBe(outcome);
});

test.each(['Do not ', 'Never:\n\n', 'Blocked by legal: do not '])(
  'unblocking keeps %j, which the contributor put in front of the next step',
  async (prefix) => {
    const next_step = prefix + plan.next_step;
    const { workspace, otherActor } = await createTestWorkspace([
      ['spec', 'v1'],
      plan,
      { ...plan, status: 'blocked', next_step },
    ]);
    await saveHandoff(workspace, input({ expected_revision: 2, next_step }));
    expect((await otherActor.readHandoff('plan')).next_step).toBe(next_step);
  },
);
