import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { KEYS_PER_BLOCK, KeySearch } from './key-search.ts';

const searchIn = (keys: string[]) => (query: string) =>
  new KeySearch(keys.map((key) => ({ key }))).find(query).map(({ key }) => key);

test('finds keys by every word, in any case and order, and never across two keys', () => {
  const search = searchIn(['docs:Cafe', 'docs:plan', 'plan.v2']);
  expect(search('PLAN docs')).toEqual(['docs:plan']);
  expect(search('café')).toEqual(['docs:Cafe']);
  expect(search('planplan')).toEqual([]);
  expect(search(' ')).toHaveLength(3);
});

test.each([0, 1, 2])('finds keys at the edges of blocks, with %i prepared beforehand', (steps) => {
  const items = Array.from({ length: 2 * KEYS_PER_BLOCK + 1 }, (_, index) => ({
    key: `k${index}x`,
  }));
  const search = new KeySearch(items);
  for (let step = 0; step < steps; step++) search.step();
  for (const index of [0, KEYS_PER_BLOCK - 1, KEYS_PER_BLOCK, 2 * KEYS_PER_BLOCK]) {
    expect(search.find(`k${index}x`)).toEqual([items[index]]);
  }
  expect(search.find('x')).toEqual(items);
});

test('agrees with a test of each key', async () => {
  const key = fc.string({ unit: fc.constantFrom(...'abA.:'), minLength: 1, maxLength: 6 });
  const query = fc.string({ unit: fc.constantFrom(...'ab. '), maxLength: 5 });
  await fc.assert(
    fc.property(fc.array(key), query, (keys, typed) => {
      const containsAll = (one: string) =>
        typed.split(' ').every((word) => one.toLowerCase().includes(word));
      expect(searchIn(keys)(typed)).toEqual(keys.filter(containsAll));
    }),
    { numRuns: 1000 },
  );
});
