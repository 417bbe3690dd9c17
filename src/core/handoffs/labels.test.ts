import { expect, it } from 'vitest';
import { toRecord } from '#/core/api/to-record.ts';
import { Replica } from '#/core/replica/replica.ts';
import { RowQuery } from '#/core/replica/row-query.ts';
import { buildHandoff, buildJournal } from '#/testing/builders.ts';
import { handoffFieldsSchema } from './handoff-input.ts';

function createReplica(owners: string[]): Replica {
  const replica = new Replica(Date.now());
  const handoffs = owners.map((review_owner, index) => buildHandoff(`h${index}`, { review_owner }));
  replica.put(...buildJournal(handoffs).map((event) => toRecord(event, event.actor)));
  return replica;
}

it.each([
  ['mira ', 'mira'],
  ['Omar', ' omar'],
  ['Release\u00a0 team', 'release team'],
  ['Jose\u0301', 'JOSÉ'],
])('treats the stored label %j and %j as one', (stored, typed) => {
  const replica = createReplica([stored, typed, 'Jose']);
  expect(new RowQuery(replica, { owner: [typed] }).read()).toHaveLength(2);
  expect(replica.counts.countOwnedBy([typed, stored])).toBe(2);
  expect([...replica.counts.byOwner.values()]).toEqual([2, 1]);
});

it('lists a label under its most frequent spelling', () => {
  const { counts } = createReplica(['omar', 'Omar ', 'Omar']);
  expect([...counts.byOwner]).toEqual([['Omar', 3]]);
});

it('trims a label before it is saved', () => {
  expect(handoffFieldsSchema.shape.review_owner.parse(' Mira ')).toBe('Mira');
});
