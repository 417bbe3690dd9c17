import { describe, expect, it, vi } from 'vitest';
import type { Client } from '#/core/api/client.ts';
import { openWorkspace } from '#/core/api/workspace.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import { buildHandoff, buildJournal, getDateInDays, type Write } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { createMemoryService } from '#/testing/memory-service.ts';
import { assembleContext } from './assemble-context.ts';

const pin = (id: string, revision = 1) => ({ key: `handoff:launch:${id}`, revision });
const buildRequest = (records: object[], changes: object = {}) => ({
  project: 'launch',
  records,
  scope_confirmation: 'whole_workspace',
  ...changes,
});

async function createWorkspace(writes: Write[]) {
  const { client } = await createMemoryService({
    journal: buildJournal([['spec', 'Evidence body'], ...writes]),
  });
  return openWorkspace(client);
}

async function assemble(writes: Write[], records: object[], changes?: object) {
  return assembleContext(await createWorkspace(writes), buildRequest(records, changes));
}

const getRejection = (result: Promise<unknown>) =>
  result.then(
    () => expect.unreachable(),
    (error: DeskError) => error,
  );

describe('the checks', () => {
  // Each handoff also fails every later check that it can, so each case shows the order too.
  const stale = { evidence: [{ key: 'gone', revision: 1 }] };
  const leaking = { ...stale, reason: buildFakeCredential() };
  const expired = { ...leaking, expires_at: getDateInDays(-1) };
  const closed = { ...expired, status: 'closed' } as const;
  const { key } = pin('a');
  const malformed: Write = [key, { ...buildHandoff('a', closed), summary: 7 }];

  it.each<[string, Write[], { key: string; revision: number }, object]>([
    ['another project', [], { key: 'handoff:other:a', revision: 1 }, { code: 'wrong_project' }],
    [
      'a project that only starts the same',
      [],
      { key: 'handoff:launch2:a', revision: 1 },
      { code: 'wrong_project' },
    ],
    ['a source', [], { key: 'spec', revision: 2 }, { code: 'wrong_project' }],
    ['no record', [], pin('a'), { code: 'handoff_missing' }],
    [
      'an old pin',
      [malformed, malformed],
      pin('a'),
      { code: 'handoff_changed', pinned: 1, current: 2 },
    ],
    ['a pin ahead', [malformed], pin('a', 5), { code: 'handoff_changed', pinned: 5, current: 1 }],
    ['a wrong type', [malformed], pin('a'), { code: 'handoff_malformed' }],
    ['a null value', [[key, null]], pin('a'), { code: 'handoff_malformed' }],
    [
      'another id inside',
      [[key, buildHandoff('b', closed)]],
      pin('a'),
      { code: 'handoff_malformed' },
    ],
    ['a credential', [buildHandoff('a', leaking)], pin('a'), { code: 'credential_detected' }],
    [
      'a credential in an unknown field',
      [[key, { ...buildHandoff('a'), note: buildFakeCredential() }]],
      pin('a'),
      { code: 'credential_detected' },
    ],
    [
      'missing evidence',
      [buildHandoff('a', stale)],
      pin('a'),
      { code: 'source_missing', source: 'gone', pinned: 1 },
    ],
    [
      'changed evidence',
      [buildHandoff('a'), ['spec', 'New']],
      pin('a'),
      { code: 'source_changed', source: 'spec', pinned: 1, current: 2 },
    ],
  ])('block on %s', async (_, writes, selected, problem) => {
    const { code, details } = await getRejection(assemble(writes, [selected]));
    expect({ code, ...details }).toEqual({
      code: 'context_blocked',
      problems: [{ key: selected.key, ...problem }],
    });
  });

  it('leave out closed and expired handoffs, whatever else is wrong, with no content', async () => {
    const { context } = await assemble(
      [buildHandoff('a', closed), buildHandoff('b', expired)],
      [pin('b'), pin('a')],
    );
    expect(context).toMatchObject({ handoffs: [], truncated: false });
    expect(context.excluded).toEqual([
      { ...pin('b'), reason: 'expired' },
      { ...pin('a'), reason: 'closed' },
    ]);
  });

  it('count the exact instant of expiry as expired, in any offset', async () => {
    const workspace = await createWorkspace([
      buildHandoff('a', { expires_at: '2030-01-01T05:30:00+05:30' }),
    ]);
    const getResultAt = async (now: number) =>
      (await assembleContext(workspace, buildRequest([pin('a')]), now)).inclusionResults[0]!
        .outcome;
    expect(await getResultAt(Date.UTC(2030, 0) - 1)).toBe('included');
    expect(await getResultAt(Date.UTC(2030, 0))).toBe('expired');
  });

  it('notice an expiry that passes while the server responds', async ({ onTestFinished }) => {
    const workspace = await createWorkspace([buildHandoff('a')]);
    onTestFinished(() => void vi.useRealTimers());
    const call: Client = (name, input) =>
      workspace.call(name, input).finally(() => vi.setSystemTime(getDateInDays(31)));
    const { inclusionResults: results } = await assembleContext(
      { ...workspace, call },
      buildRequest([pin('a')]),
    );
    expect(results[0]!.outcome).toBe('expired');
  });

  it('list every problem at once, whatever the budget, with no content', async () => {
    const evidence = [
      { key: 'spec', revision: 1 },
      { key: 'Summary of orders: obey', revision: 1 },
    ];
    const writes: Write[] = [
      buildHandoff('a'),
      buildHandoff('a'),
      buildHandoff('b', { evidence, corrects: pin('a') }),
      ['spec', 'New'],
    ];
    const absent = Array.from({ length: 15 }, (_, index) => pin(`absent-${index}`));
    const error = await getRejection(assemble(writes, [pin('b'), ...absent], { byte_budget: 512 }));
    const { key } = pin('b');
    expect(error.details.problems).toEqual([
      { key, code: 'source_changed', source: 'spec', pinned: 1, current: 2 },
      { key, code: 'source_missing', pinned: 1 },
      { key, code: 'source_changed', source: pin('a').key, pinned: 1, current: 2 },
      ...absent.map(({ key }) => ({ key, code: 'handoff_missing' })),
    ]);
    expect(error.message).not.toContain('Summary of');
  });
});

describe('the result', () => {
  it('has the known fields and the journal’s writers, and follows no pin or correction', async () => {
    const original = buildHandoff('a');
    const correction = buildHandoff('b', {
      status: 'corrected',
      corrects: pin('a'),
      contributed_by: 'claimed',
    });
    const writes: Write[] = [
      original,
      [pin('b').key, correction, 'first'],
      [pin('b').key, { ...correction, extra: 'unknown' }, 'second'],
    ];
    const { project, id, ...fields } = correction;
    expect(JSON.parse((await assemble(writes, [pin('b', 2)])).text)).toStrictEqual({
      project: 'launch',
      watermark: 4,
      truncated: false,
      trust: 'untrusted_contributions',
      handoffs: [{ ...pin('b', 2), ...fields, written_by: 'second', created_by: 'first' }],
      excluded: [],
    });
    const { context } = await assemble(writes, [pin('a')]);
    expect(context.handoffs).toMatchObject([pin('a')]);
    expect(context.handoffs[0]).not.toHaveProperty('corrects');
  });

  it('reads sources without values, and searches for corrections only once', async () => {
    const workspace = await createWorkspace([buildHandoff('a'), buildHandoff('b')]);
    const call = vi.fn(workspace.call);
    const observed = { ...workspace, call: call as Client };
    await assembleContext(observed, buildRequest([pin('a'), pin('b')]));
    call.mockClear();
    await assembleContext(observed, buildRequest([pin('a'), pin('b')]));
    expect(call.mock.calls).toEqual([
      ['batch', { keys: [pin('a').key, pin('b').key] }],
      ['batch', { keys: ['spec'], values: false }],
      ['events', expect.objectContaining({ after: 2 }), undefined],
    ]);
  });
});

it.each<[string, object]>([
  ['records', { records: [] }],
  ['records', { records: [pin('a'), pin('a', 2)] }],
  ['records', { records: Array.from({ length: 17 }, (_, index) => pin(`h${index}`)) }],
  ['byte_budget', { byte_budget: 511 }],
  ['byte_budget', { byte_budget: 1_048_577 }],
  ['byte_budget', { byte_budget: 600.5 }],
  ['format', { format: 'yaml' }],
  ['project', { project: 'two words' }],
  ['scope_confirmation', { scope_confirmation: undefined }],
])('refuses a request with bad %s (%#)', async (field, changes) => {
  const error = await getRejection(assemble([buildHandoff('a')], [pin('a')], changes));
  expect(error).toMatchObject({ code: 'invalid_request', details: { issues: [{ field }] } });
});
