import { describe, expect, it } from 'vitest';
import { openWorkspace } from '#/core/api/workspace.ts';
import { assembleContext } from '#/core/context/assemble-context.ts';
import { findCredentials } from '#/core/credentials/credentials.ts';
import { handoffFieldsSchema } from '#/core/handoffs/handoff-input.ts';
import { INBOX_STATUSES, parseHandoff, STATUSES } from '#/core/handoffs/handoff.ts';
import type { AttentionFlag } from '#/core/replica/attention.ts';
import { createReplicaLoader } from '#/core/replica/replica-loader.ts';
import { getRowHandoff } from '#/core/replica/row.ts';
import { createMemoryService } from '#/testing/memory-service.ts';
import { buildSampleJournal, SAMPLE_OWNER } from './journal.ts';

const now = new Date();
const journal = buildSampleJournal(now);
// The import rejects a gap in the sequences or the revisions.
const { client } = await createMemoryService({ actor: SAMPLE_OWNER, journal });
const workspace = await openWorkspace(client);
const replica = await createReplicaLoader(workspace)();
const rows = [...replica.rows.values()];
const getRow = (id: string) => rows.find((row) => row.id === id)!;

function assembleSampleContext(...ids: string[]) {
  const records = ids.map(getRow).map(({ key, revision }) => ({ key, revision }));
  const { project } = getRow(ids[0]!);
  return assembleContext(workspace, { project, records, scope_confirmation: 'whole_workspace' });
}

describe('the sample', () => {
  it('has four projects, every status and few attention flags', () => {
    const statuses = rows.flatMap(({ handoff }) => handoff?.status ?? []);
    expect(rows).toHaveLength(40);
    expect(new Set(rows.map(({ project }) => project)).size).toBe(4);
    expect(new Set(statuses)).toEqual(new Set(STATUSES));
    expect(statuses.filter((status) => INBOX_STATUSES.includes(status))).toHaveLength(12);
    expect(rows.filter(({ attention }) => attention.length === 0).length).toBeGreaterThan(30);
  });

  it('has ascending timestamps within the last 30 days', () => {
    const times = journal.map(({ at }) => Date.parse(at!));
    expect(times).toEqual(times.toSorted((a, b) => a - b));
    expect(times[0]).toBeGreaterThan(now.getTime() - 30 * 86_400_000);
    expect(times.at(-1)).toBeLessThan(now.getTime());
  });

  it('passes handoff validation and contains no credential', () => {
    for (const { record } of journal) {
      const { contributed_by, ...fields } = parseHandoff(record) ?? {};
      if (contributed_by) handoffFieldsSchema.parse(fields);
    }
    expect(findCredentials(journal)).toEqual([]);
  });

  it.each<[AttentionFlag, string[]]>([
    ['evidence_changed', ['dunning-emails', 'grace-period-help', 'retry-worker', 'rollout-plan']],
    ['evidence_missing', []],
    ['expired', ['hosted-search-trial']],
    ['expiring', ['screen-reader-fixes']],
    ['corrected', ['rounding-per-line']],
    ['attribution_mismatch', ['skip-second-rehearsal']],
    ['malformed', ['ticket-4471']],
  ])('has the flag %s on exactly %j', (flag, ids) => {
    const flagged = rows.filter(({ attention }) => attention.includes(flag));
    expect(flagged.map(({ id }) => id).sort()).toEqual(ids);
  });

  it('has a chain of corrections that assembles', async () => {
    const { context } = await assembleSampleContext('rounding-credit-notes', 'rounding-per-line');
    expect(context.handoffs.map(({ corrects }) => corrects?.key)).toEqual([
      getRow('rounding-per-line').key,
      getRow('rounding-floats').key,
    ]);
  });

  it('has a handoff that exceeds the default byte budget', async () => {
    expect((await assembleSampleContext('table-audit')).inclusionResults).toMatchObject([
      { outcome: 'byte_budget' },
    ]);
  });

  it('has a handoff that was sent back, and one with hidden text', () => {
    expect(getRowHandoff(getRow('cutover-window'))?.next_step).toMatch(/^Sent back by mira: /);
    expect(getRowHandoff(getRow('partner-articles'))?.reason).toMatch(/\n<!--.*-->[^]*\u200b/);
  });
});
