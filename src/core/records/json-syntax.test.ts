import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findLoss } from './json-syntax.ts';

test.each([
  '1234567890123456789',
  '1152921504606846976',
  '12345678901234567.89',
  '9007199254740993.0',
  '9.007199254740993e15',
  '0.12345678901234567890123',
  '1e-400',
  '3e-324',
  '-1e999',
])('reports the field of %s, which would be rounded', (literal) => {
  expect(findLoss(`{"rows": [0, {"id": ${literal}}]}`)?.description).toContain('(rows.1.id)');
});

test.each([
  '9007199254740991',
  '1000000000000000000000',
  '1.50000000000000000000',
  '0.10000000000000001',
  '-0.0e-400',
  '6.02E+23',
])('accepts %s', (literal) => expect(findLoss(literal)).toBeUndefined());

test('accepts every float as JSON.stringify writes it', async () => {
  await fc.assert(fc.property(fc.double(), (value) => !findLoss(JSON.stringify(value))));
});

test('reports nesting that is deeper than the call stack', () => {
  expect(findLoss('['.repeat(100_000) + ']'.repeat(100_000))?.description).toBe(
    'is nested too deeply',
  );
});
