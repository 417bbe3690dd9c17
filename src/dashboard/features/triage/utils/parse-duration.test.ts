import { expect, it } from 'vitest';
import { parseDurationHours } from './parse-duration.ts';

it.each([
  ['10', 240],
  ['10 Days', 240],
  ['2 weeks', 336],
  ['2w', 336],
  ['1.5 weeks', 252],
  ['3 months', 2160],
  ['36 hours', 36],
])('parses %j as %i hours', (text, expectedHours) => {
  expect(parseDurationHours(text)).toBe(expectedHours);
});

it.each(['1 year', '30 minutes', '2m', '3/15', '15 March', '1 week 2 days', '1e1', '-3'])(
  'rejects %j',
  (text) => expect(parseDurationHours(text)).toBeUndefined(),
);
