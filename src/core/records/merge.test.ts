import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatPin, parsePin } from '#/core/api/record.ts';
import { mergeFields, mergeLines, mergePins } from './merge.ts';

test('a change by either side is kept, or else reported as a conflict', async () => {
  const fields = fc.record({ a: fc.nat(2), b: fc.nat(2) });
  await fc.assert(
    fc.property(fields, fields, fields, (base, theirs, mine) => {
      const { merged, conflicts } = mergeFields({ base, theirs, mine });
      for (const name of ['a', 'b'] as const) {
        const changes = new Set([mine[name], theirs[name]].filter((value) => value !== base[name]));
        expect(conflicts.includes(name)).toBe(changes.size === 2);
        expect(merged[name]).toBe([...changes][0] ?? base[name]);
      }
    }),
  );
});

test.each([
  ['Pay.', 'Sent back: no.\n\nPay.', 'Pay half.', 'Sent back: no.\n\nPay half.'],
  ['a\nb\nc\nd', 'A\nb\nc\nd', 'a\nb\nc\nD', 'A\nb\nc\nD'],
  ['a\nb', 'a\nB', 'a\nC', undefined],
  ['a\r\nb\r\nc', 'A\r\nb\r\nc', 'a\nb\nC', 'A\r\nb\r\nC'],
  ['a\nb\nc', 'A\r\nb\r\nc', 'a\nb\nC', 'A\r\nb\r\nC'],
  ['', 'theirs', 'mine', undefined],
  // Their change took away the line that I changed, and its twin must not stand in for it.
  [
    'x\nx\nold\nx\nx\nold\nx\nx\n',
    'x\nx\nTHEIRS\nx\nx\nold\nx\nx\n',
    'x\nx\nMINE\nx\nx\nold\nx\nx\n',
    undefined,
  ],
])('lines: %j, theirs %j and mine %j give %j', (base, theirs, mine, merged) => {
  expect(mergeLines({ base, theirs, mine })).toBe(merged);
});

test.each([
  ['a@1 b@1', 'a@2 b@1 c@1', 'a@1 d@1', 'a@2 d@1 c@1'],
  ['a@1 b@1', 'a@2 b@1', 'b@1', undefined],
  ['a@1', 'a@2', 'a@3', undefined],
])('pins: %s, theirs %s and mine %s give %s', (base, theirs, mine, merged) => {
  const pins = (text: string) => text.split(' ').map((pin) => parsePin(pin)!);
  const result = mergePins({ base: pins(base), theirs: pins(theirs), mine: pins(mine) });
  expect(result?.map(formatPin).join(' ')).toBe(merged);
});

test('lines changed on one side only, or alike on both, merge to that text', async () => {
  const text = fc.array(fc.constantFrom('a', 'b', '')).map((lines) => lines.join('\n'));
  await fc.assert(
    fc.property(text, text, (base, changed) => {
      expect(mergeLines({ base, theirs: base, mine: changed })).toBe(changed);
      expect(mergeLines({ base, theirs: changed, mine: base })).toBe(changed);
      expect(mergeLines({ base, theirs: changed, mine: changed })).toBe(changed);
    }),
  );
});
