import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { toRecord } from '#/core/api/to-record.ts';
import { DAY_MS } from '#/core/handoffs/expiry.ts';
import { STATUSES } from '#/core/handoffs/handoff.ts';
import { buildHandoff, buildJournal, getDateInDays, type Write } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { getCorrectionChain } from './corrections.ts';
import { getDependents } from './dependents.ts';
import { Replica } from './replica.ts';
import { RowQuery } from './row-query.ts';
import { getRowHandoff, type Row } from './row.ts';
import { SORTS } from './sorted-rows.ts';

const pin = (id: string, revision = 1) => ({ key: `handoff:launch:${id}`, revision });
const buildRecords = (writes: Write[]) =>
  buildJournal(writes).map((event) => toRecord(event, 'agent'));

function createReplica(writes: Write[]) {
  const replica = new Replica(Date.now());
  replica.put(...buildRecords([['spec', 'v1'], ...writes]));
  replica.markComplete();
  return replica;
}

const getFlags = (replica: Replica, id = 'a') => replica.rows.get(pin(id).key)?.attention;

test.each<[string[], Write[]]>([
  [[], [buildHandoff('a')]],
  [['evidence_changed'], [buildHandoff('a'), ['spec', 'v2']]],
  [['evidence_missing'], [buildHandoff('a', { evidence: [{ key: 'gone', revision: 1 }] })]],
  [['expired'], [buildHandoff('a', { expires_at: getDateInDays(-1) })]],
  [['expiring'], [buildHandoff('a', { expires_at: getDateInDays(2.9) })]],
  [['corrected'], [buildHandoff('a'), buildHandoff('b', { corrects: pin('a') })]],
  [[], [buildHandoff('a'), buildHandoff('b', { corrects: pin('a') }), buildHandoff('b')]],
  [['attribution_mismatch'], [[pin('a').key, buildHandoff('a'), 'forger']]],
  [['malformed'], [[pin('a').key, { ...buildHandoff('a'), evidence: 'none' }]]],
  [['malformed'], [[pin('a').key, buildHandoff('other')]]],
  [['credential'], [buildHandoff('a', { reason: buildFakeCredential() })]],
  [[], [buildHandoff('a', { status: 'closed', expires_at: getDateInDays(-1) }), ['spec', 'v2']]],
])('flags %j (%#)', (expected, writes) => {
  expect(getFlags(createReplica(writes))).toEqual(expected);
});

test('reports no pin as missing until everything is loaded', () => {
  const replica = new Replica(Date.now());
  replica.put(buildRecords([buildHandoff('a')])[0]!);
  expect(getFlags(replica)).toEqual([]);
  replica.markComplete();
  expect(getFlags(replica)).toEqual(['evidence_missing']);
});

test('a handoff expires as the clock moves', () => {
  const expires_at = getDateInDays(10);
  const replica = createReplica([buildHandoff('a', { expires_at })]);
  expect(replica.nextTimedChange).toBe(Date.parse(expires_at) - 3 * DAY_MS);
  replica.advanceTo(Date.parse(expires_at) - 1);
  expect(getFlags(replica)).toEqual(['expiring']);
  replica.advanceTo(Date.parse(expires_at));
  expect(getFlags(replica)).toEqual(['expired']);
  expect(replica.nextTimedChange).toBe(Infinity);
});

test('a handoff is not found by its earlier text, which its neighbours keep in memory', () => {
  const writes = [
    buildHandoff('a', { summary: 'Quartz' }),
    buildHandoff('b', { summary: 'Quartz' }),
  ];
  const records = buildRecords([...writes, buildHandoff('a', { summary: 'Basalt' })]);
  const replica = new Replica(Date.now());
  replica.put(...records.slice(0, 2));
  replica.put(records[2]!);
  const found = (q: string) => new RowQuery(replica, { q }).read().map(({ id }) => id);
  expect([found('quartz'), found('basalt')]).toEqual([['b'], ['a']]);
});

test('a credential is neither kept nor searchable', () => {
  const credential = buildFakeCredential();
  const replica = createReplica([buildHandoff('a', { summary: `Use ${credential}` })]);
  expect(
    JSON.stringify([...replica.rows.values()].map((row) => [row, row.text.read()])),
  ).not.toContain(credential);
  expect(new RowQuery(replica, { q: credential }).read()).toEqual([]);
});

test('an owner is the same in any letter case', () => {
  const replica = createReplica(
    ['Mira', 'mira', 'Miranda'].map((review_owner, n) => buildHandoff(`h${n}`, { review_owner })),
  );
  expect(new RowQuery(replica, { owner: ['MIRA'] }).read().map(({ id }) => id)).toEqual([
    'h1',
    'h0',
  ]);
  expect(replica.counts.countOwnedBy(['mira', 'Mira'])).toBe(2);
});

test('counts an optimistic update until it is rolled back', () => {
  const replica = createReplica([buildHandoff('a')]);
  replica.applyOptimisticUpdate(pin('a').key, buildHandoff('a', { status: 'closed' }));
  expect([...replica.counts.byStatus]).toEqual([['closed', 1]]);
  replica.rollbackUpdate(pin('a').key);
  expect([...replica.counts.byStatus]).toEqual([['ready_for_review', 1]]);
});

test('follows corrections both ways, and survives a forged loop', () => {
  const replica = createReplica([
    buildHandoff('a'),
    buildHandoff('b', { corrects: pin('a') }),
    buildHandoff('c', { corrects: pin('b') }),
    buildHandoff('shut', { status: 'closed', evidence: [pin('a')] }),
    buildHandoff('x', { corrects: pin('y') }),
    buildHandoff('y', { corrects: pin('x') }),
  ]);
  const getChainIds = (id: string) =>
    getCorrectionChain(replica, replica.rows.get(pin(id).key)!).map((row) => row.id);
  expect(getChainIds('b')).toEqual(['a', 'b', 'c']);
  expect(getChainIds('x')).toEqual(['y', 'x']);
  expect(getDependents(replica, [pin('a')]).map((row) => row.id)).toEqual(['b', 'c']);
  expect(getDependents(replica, [pin('x')]).map((row) => row.id)).toEqual(['y']);
});

test('a write between the steps of a scan is not missed', () => {
  const handoffs = Array.from({ length: 1500 }, (_, n) => buildHandoff(`h${n}`));
  const closed = ['h0', 'h1499'].map((id) => buildHandoff(id, { status: 'closed' }));
  const records = buildRecords([...handoffs, ...closed]);
  const replica = new Replica(Date.now());
  for (const record of records.slice(0, -2)) replica.put(record);

  const query = new RowQuery(replica, { status: ['ready_for_review'] });
  query.step();
  expect(query.isDone).toBe(false);
  for (const record of records.slice(-2)) replica.put(record);
  expect(query.read().map(({ id }) => id)).toEqual(
    handoffs
      .slice(1, -1)
      .map(({ id }) => id)
      .reverse(),
  );
});

const ids = fc.constantFrom('a', 'b', 'c', 'd', 'e');
const anyPin = fc.record({
  key: fc.oneof(
    fc.constantFrom('spec', 'plan'),
    ids.map((id) => pin(id).key),
  ),
  revision: fc.integer({ min: 1, max: 3 }),
});
const anyWrite = fc.oneof(
  fc.constantFrom<Write>(['spec', 'text'], ['plan', 'text'], [pin('a').key, 'malformed']),
  fc
    .tuple(
      ids,
      fc.record({
        status: fc.constantFrom(...STATUSES),
        review_owner: fc.constantFrom('one', 'two'),
        evidence: fc.array(anyPin, { maxLength: 3 }),
        corrects: fc.option(anyPin),
        expires_at: fc.constantFrom(getDateInDays(-1), getDateInDays(1), getDateInDays(30)),
      }),
    )
    .map(([id, fields]) => buildHandoff(id, fields)),
);

test('in whatever order revisions arrive, a watched list equals one made from the latest alone', async () => {
  const arrivals = fc
    .array(anyWrite, { maxLength: 30 })
    .map(buildRecords)
    .chain((records) => fc.shuffledSubarray(records, { minLength: records.length }));
  const filters = fc.constantFrom(
    {},
    { attention: 'any' as const },
    { owner: ['one'], status: ['blocked', 'closed'] as const },
    { q: 'one' },
  );
  const toComparable = (row: Row) => ({ ...row, handoff: getRowHandoff(row) });

  await fc.assert(
    fc.property(arrivals, filters, fc.constantFrom(...SORTS), (records, filter, sort) => {
      const live = new Replica(Date.now());
      const watched = new RowQuery(live, filter, sort).read;
      for (const record of records) {
        live.put(record);
        if (record.sequence % 3 === 0) watched();
      }
      live.markComplete();

      const fresh = new Replica(live.now);
      fresh.markComplete();
      fresh.put(...records.toSorted((a, b) => b.sequence - a.sequence));
      expect(watched().map(toComparable)).toEqual(
        new RowQuery(fresh, filter, sort).read().map(toComparable),
      );
      expect(live.counts).toEqual(fresh.counts);
      expect(live.counts.needingAttention).toBe(
        new RowQuery(fresh, { attention: 'any' }).read().length,
      );
    }),
    { numRuns: 300 },
  );
});
