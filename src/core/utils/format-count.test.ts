import { expect, test } from 'vitest';
import { pluralize } from './format-count.ts';

test('uses the singular only for 1, and groups thousands', () => {
  expect([0, 1, 1200].map((count) => pluralize(count, 'file'))).toEqual([
    '0 files',
    '1 file',
    '1,200 files',
  ]);
  expect(pluralize(2, 'entry', 'entries')).toBe('2 entries');
});
