import { expect, test } from 'vitest';
import { buildHandoff } from '#/testing/builders.ts';
import { summarizeChange } from './change-summary.ts';

const handoff = buildHandoff('a');
const buildPins = (key: string, revision: number) => [{ key, revision }];

test.each([
  [{ status: 'closed', contributed_by: 'reviewer' }, 'closed', 'Ready for review → Closed'],
  [
    { status: 'proposed', next_step: 'Redo' },
    'sent back',
    'Ready for review → Proposed · Edited next step',
  ],
  [{ review_owner: 'legal' }, 'reassigned', 'Reassigned to legal'],
  [{ evidence: buildPins('spec', 3) }, 're-pinned', 'Re-pinned spec r1 → r3'],
  [{ evidence: buildPins('other', 1) }, 'changed the evidence of', 'Edited evidence'],
  [{ summary: 'New', reason: 'New' }, 'edited', 'Edited summary, reason'],
  [{ note: 'x' }, 'edited', 'Edited other fields'],
  [{ corrects: null }, 'saved', 'No visible change'],
])('summarizes the handoff change %j', (changes, verb, detail) => {
  expect(summarizeChange(handoff, { ...handoff, ...changes })).toEqual({ verb, detail });
});

test.each([
  [undefined, handoff, 'Filed as ready for review'],
  [undefined, null, 'Created'],
  [null, 1, 'Changed the content'],
  ['four', 'f', 'Edited the text, 3 characters shorter'],
  [{ a: 1, b: 1, c: 1 }, { b: 1, a: 2 }, 'Changed a, c'],
  [{}, { a: 1, b: 1, c: 1, d: 1, e: 1 }, 'Changed a, b, c and 2 others'],
])('summarizes the change from %j to %j', (before, after, detail) => {
  expect(summarizeChange(before, after).detail).toBe(detail);
});
