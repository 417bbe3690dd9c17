import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { getCredentialId } from '#/core/api/key-format.ts';
import { buildHandoff, getDateInDays } from '#/testing/builders.ts';
import { createCoreOnlyService } from '#/testing/core-only-service.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { createAgent, type Agent } from '#/testing/mcp-agent.ts';
import { createMemoryService } from '#/testing/memory-service.ts';
import { SERVICE_KINDS } from '#/testing/test-workspace.ts';
import {
  buildContextInput,
  buildForgedHandoff,
  buildHandoffInput,
  buildSourceInput,
} from '#/testing/write-inputs.ts';

describe.each(SERVICE_KINDS)('on a %s service', (kind) => {
  let service: Awaited<ReturnType<typeof createMemoryService>>;
  let agent: Agent;

  const connectAs = (key: string) => createAgent({ url: service.url, key });
  const writeRecord = async (input: object) => (await agent.call('rsi_write_record', input)).json;
  const saveHandoff = async (input: object) =>
    (await agent.call('rsi_save_project_handoff', input)).json;
  const readContext = (input: object) => agent.call('rsi_read_project_context', input);
  const readRecords = async (input: object) => (await agent.call('read_records', input)).json;
  const listHandoffs = async (input = {}) =>
    (await agent.call('list_project_handoffs', input)).json;
  const findRow = async (id: string) =>
    (await listHandoffs()).handoffs.find(({ key }: { key: string }) => key.endsWith(`:${id}`));

  beforeAll(async () => {
    service = await (kind === 'bundled' ? createMemoryService : createCoreOnlyService)();
    vi.stubGlobal('fetch', service.fetch);
    agent = connectAs(await service.createKey('builder', 'write'));
    await writeRecord(buildSourceInput('requirement', 'EVIDENCE BODY'));
  });
  afterAll(() => void vi.unstubAllGlobals());

  test('an agent reads why its handoff was sent back, re-pins it and resubmits', async () => {
    await writeRecord(buildSourceInput('venue', { seats: 80 }));
    const draft = buildHandoffInput('venue', { evidence: [{ key: 'venue', revision: 1 }] });
    const key = 'handoff:launch:venue';
    expect(await saveHandoff(draft)).toEqual({
      key,
      revision: 1,
      sequence: expect.any(Number),
      replayed: false,
    });

    await service.client('command', buildSourceInput('venue', { seats: 120 }, 1));
    const next_step = `Sent back by owner: We need 120 seats.\n\n${draft.next_step}`;
    const sentBack = buildForgedHandoff('venue', {
      status: 'proposed',
      next_step,
      evidence: draft.evidence,
    });
    await service.client('command', { ...sentBack, expected_revision: 1 });

    expect(await listHandoffs({ author: 'me', status: 'proposed' })).toMatchObject({
      total: 1,
      handoffs: [
        {
          key,
          revision: 2,
          written_by: 'owner',
          next_step: expect.stringContaining('120 seats'),
          attention: ['evidence_changed'],
          stale_pins: [{ key: 'venue', pinned: 1, current: 2 }],
        },
      ],
    });
    expect((await readContext(buildContextInput({ venue: 2 }))).json.error).toMatchObject({
      code: 'context_blocked',
      problems: [{ key, code: 'source_changed', source: 'venue', pinned: 1, current: 2 }],
    });
    const resubmission = { ...draft, expected_revision: 2, request_id: 'again' };
    expect((await saveHandoff(resubmission)).error).toMatchObject({
      code: 'stale_pins',
      outcome: 'refused',
      next: expect.stringContaining('read_records'),
    });
    expect((await readRecords({ keys: ['venue'], pins: draft.evidence })).records).toMatchObject([
      { revision: 2, value: { seats: 120 }, written_by: 'owner', created_by: 'builder' },
      { revision: 1, current_revision: 2, value: { seats: 80 } },
    ]);
    expect(
      await saveHandoff({ ...resubmission, evidence: [{ key: 'venue', revision: 2 }] }),
    ).toMatchObject({
      revision: 3,
    });
    expect((await readContext(buildContextInput({ venue: 3 }))).json.handoffs).toMatchObject([
      { status: 'ready_for_review', contributed_by: 'builder' },
    ]);
  });

  test('one of eight concurrent writes succeeds, and the others get a conflict', async () => {
    await saveHandoff(buildHandoffInput('raced'));
    const updates = Array.from({ length: 8 }, (_, writer) =>
      saveHandoff(
        buildHandoffInput('raced', { expected_revision: 1, summary: `Writer ${writer}` }),
      ),
    );
    const errors = (await Promise.all(updates)).flatMap(({ error }) => error ?? []);
    const conflict = { code: 'revision_conflict', outcome: 'refused', next: expect.any(String) };
    expect(errors).toMatchObject(Array(7).fill(conflict));
    expect((await saveHandoff(buildHandoffInput('raced'))).error).toMatchObject({
      ...conflict,
      current_revision: 2,
    });
  });

  test('an exact retry replays even after its evidence changed, and a changed one is refused', async () => {
    const source = buildSourceInput('moving');
    const input = buildHandoffInput('retried', { evidence: [{ key: 'moving', revision: 1 }] });
    const [written, saved] = [await writeRecord(source), await saveHandoff(input)];
    await writeRecord(buildSourceInput('moving', 'later', 1));
    expect(await writeRecord(source)).toEqual({ ...written, replayed: true });
    expect(await saveHandoff(input)).toEqual({ ...saved, replayed: true });
    const conflict = { code: expect.stringMatching(/_conflict$/), outcome: 'refused' };
    expect((await saveHandoff({ ...input, summary: 'Other' })).error).toMatchObject(conflict);
    expect((await writeRecord({ ...source, value: 'other' })).error).toMatchObject(conflict);
  });

  test('a correction links to its original and never replaces it', async () => {
    await saveHandoff(buildHandoffInput('original'));
    const corrects = { key: 'handoff:launch:original', revision: 1 };
    expect(
      (await saveHandoff(buildHandoffInput('fix', { status: 'corrected' }))).error.issues,
    ).toMatchObject([{ field: 'corrects' }]);
    await saveHandoff(buildHandoffInput('fix', { status: 'corrected', corrects }));
    expect((await readContext(buildContextInput({ original: 1 }))).json.handoffs).toMatchObject([
      { ...corrects, corrected_by: [{ key: 'handoff:launch:fix', revision: 1 }] },
    ]);
    expect((await readContext(buildContextInput({ fix: 1 }))).json.handoffs).toMatchObject([
      { corrects },
    ]);
    expect(await findRow('original')).toMatchObject({ corrected_by: ['handoff:launch:fix'] });
  });

  test.each([-1, 91])('an expiry %i days ahead is refused with the times allowed', async (days) => {
    const { error } = await saveHandoff(
      buildHandoffInput('timed', { expires_at: getDateInDays(days) }),
    );
    expect(error).toMatchObject({ code: 'invalid_expiry', outcome: 'refused' });
    expect(Date.parse(error.latest_allowed) - Date.parse(error.now)).toBe(90 * 86_400_000);
  });

  test('closed and expired handoffs have no text, in a context or a list', async () => {
    await service.client(
      'command',
      buildForgedHandoff('expired', { expires_at: getDateInDays(-1) }),
    );
    await saveHandoff(buildHandoffInput('done', { status: 'closed' }));
    expect((await readContext(buildContextInput({ expired: 1, done: 1 }))).json).toMatchObject({
      handoffs: [],
      excluded: [{ reason: 'expired' }, { reason: 'closed' }],
    });
    const rows = [await findRow('expired'), await findRow('done')];
    expect(rows).toMatchObject([{ attention: ['expired'] }, { status: 'closed' }]);
    expect(JSON.stringify(rows)).not.toMatch(/summary|next_step/);
  });

  test('a credential is refused, and a stored one is masked and flagged', async () => {
    const secret = buildFakeCredential();
    const refusals = [
      await saveHandoff(buildHandoffInput('leak', { reason: secret })),
      await writeRecord(buildSourceInput('leak', { secret })),
    ];
    expect(refusals).toMatchObject(
      Array(2).fill({ error: { code: 'credential_detected', outcome: 'refused' } }),
    );

    // The list truncates next_step inside this credential.
    await service.client(
      'command',
      buildForgedHandoff('leak', { next_step: `${'x'.repeat(279)} ${secret}` }),
    );
    await service.client('command', buildSourceInput(`named:${secret}`));
    const responses = [
      await findRow('leak'),
      await readRecords({ keys: ['handoff:launch:leak'] }),
      await readRecords({ prefix: 'named:' }),
      (await readContext(buildContextInput({ leak: 1 }))).json,
    ];
    expect(responses).toMatchObject([
      { attention: ['credential'] },
      { records: [{ holds_credential: true }] },
      { records: [{ holds_credential: true }] },
      { error: { problems: [{ code: 'credential_detected' }] } },
    ]);
    expect(JSON.stringify([refusals, responses])).not.toContain(secret.slice(0, 12));
  });

  test('a value over the limit is refused, and one just under it is returned whole', async () => {
    const value = 'x'.repeat(1024 * 1024 - 2);
    expect((await writeRecord(buildSourceInput('big', `${value}x`))).error).toMatchObject({
      code: 'too_large',
      outcome: 'refused',
    });
    await writeRecord(buildSourceInput('big', value));
    const keys = ['big', 'requirement', 'absent'];
    expect(await readRecords({ keys })).toMatchObject({
      records: [{ key: 'requirement' }],
      omitted: [{ key: 'big', reason: 'byte_budget', bytes: expect.any(Number) }],
      missing: [{ key: 'absent' }],
    });
    expect((await readRecords({ keys, byte_budget: 1_100_000 })).records[0].value).toBe(value);
  });

  test('invalid input gets the standard error format, with an outcome for writes', async () => {
    const result = await agent.call(
      'rsi_save_project_handoff',
      buildHandoffInput('bad', { scope_confirmation: undefined, extra: 1 }),
    );
    expect(result.isError).toBe(true);
    expect(result.json.error).toMatchObject({ code: 'invalid_request', outcome: 'refused' });
    expect(result.json.error.message).toMatch(/scope_confirmation.*extra/);
    for (const { name, annotations } of agent.tools) {
      const { error } = (await agent.call(name, { unknown_field: true })).json;
      expect([error.code, error.outcome]).toEqual([
        'invalid_request',
        annotations.readOnlyHint ? undefined : 'refused',
      ]);
    }
  });

  test('a reader cannot write, and gets no cached data after revocation', async () => {
    const key = await service.createKey('reader', 'read');
    const reader = connectAs(key);
    const forbidden = { error: { code: 'forbidden', outcome: 'refused' } };
    expect((await reader.call('rsi_write_record', buildSourceInput('no'))).json).toMatchObject(
      forbidden,
    );
    expect(
      (await reader.call('rsi_save_project_handoff', buildHandoffInput('no'))).json,
    ).toMatchObject(forbidden);
    await saveHandoff(buildHandoffInput('seen'));
    expect((await reader.call('list_project_handoffs')).text).toContain('Summary of seen');

    await service.client('revokeKey', { credential_id: getCredentialId(key)! });
    const responses = await Promise.all([
      reader.call('list_project_handoffs'),
      reader.call('read_records', { keys: ['requirement'] }),
      reader.call('rsi_read_project_context', buildContextInput({ seen: 1 })),
    ]);
    expect(responses.map(({ json }) => json.error?.code)).toEqual(Array(3).fill('unauthenticated'));
  });

  test('a row truncates a long list, and counts the omitted entries', async () => {
    const evidence = Array.from({ length: 500 }, (_, index) => ({
      key: `${index}-${'x'.repeat(500)}`,
      revision: 1,
    }));
    const value = buildHandoff('crowded', { project: 'crowd', evidence });
    await writeRecord(buildSourceInput('handoff:crowd:crowded', value));
    const [row] = (await listHandoffs({ project: 'crowd' })).handoffs;
    expect(row.stale_pins).toHaveLength(10);
    expect(row.more_stale_pins).toBe(490);
    expect(JSON.stringify(row).length).toBeLessThan(2500);
  });
});
