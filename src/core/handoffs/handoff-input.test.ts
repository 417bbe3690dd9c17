import { expect, test } from 'vitest';
import { handoffFieldsSchema } from './handoff-input.ts';

const { expires_at, reason } = handoffFieldsSchema.shape;

test.each([
  ['2030-01-31T17:00:00.120+05:30', '2030-01-31T17:00:00.120+05:30'],
  ['2030-01-31 17:00:00Z', '2030-01-31T17:00:00Z'],
  ['2030-01-31T17:00:00+0000', '2030-01-31T17:00:00+00:00'],
  ['2030-01-31 17:00:00.5-08', '2030-01-31T17:00:00.5-08:00'],
  ['2030-01-31 17:00:00 +0530', '2030-01-31T17:00:00+05:30'],
  ['2030-01-31t17:00z', '2030-01-31T17:00:00Z'],
  ['2030-01-31 17:00:00 UTC', '2030-01-31T17:00:00Z'],
])('reads expires_at %s as %s', (input, expected) => {
  expect(expires_at.parse(input)).toBe(expected);
});

test.each(['2030-01-31 17:00:00', '2030-01-31', '2030-02-30 17:00:00Z', '2030-01-31 17:00 CST'])(
  'refuses expires_at %s, which is not one instant',
  (input) => expect(expires_at.safeParse(input).success).toBe(false),
);

test('states the length of a reason that is too long, in code points', () => {
  const { error } = reason.safeParse('😀'.repeat(8250));
  expect(error?.issues[0]?.message).toBe('Use at most 8,000 characters, not 8,250');
});
