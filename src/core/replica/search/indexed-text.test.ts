import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSearchPatterns, normalizeSearchText } from '#/core/utils/search.ts';
import { IndexedText } from './indexed-text.ts';

const unit = fc.constantFrom(...' \n\v\f\0"\\aAsé—ßΣёガ한😀\u0301', '\ud800', 'word ', '$&', '%41');
const texts = fc.array(fc.string({ unit, maxLength: 20 }), { minLength: 1, maxLength: 4 });
const groups = fc.array(texts, { minLength: 1, maxLength: 4 });

test('round-trips any text', async () => {
  await fc.assert(
    fc.property(
      groups,
      (input) =>
        void expect(IndexedText.createAll(input).map((text) => text.read())).toEqual(input),
    ),
    { numRuns: 1000 },
  );
});

test('matches a group exactly when each word is in one of its folded texts', async () => {
  const withQuery = groups.chain((input) => {
    const part = fc
      .tuple(fc.constantFrom(...input.flat()), fc.nat(20), fc.nat(8))
      .map(([text, start, length]) => text.slice(start, start + length).toUpperCase());
    return fc.tuple(fc.constant(input), fc.oneof(part, fc.string({ unit, maxLength: 3 })));
  });
  await fc.assert(
    fc.property(withQuery, ([input, query]) => {
      const containsAllWords = (group: string[]) =>
        compileSearchPatterns(query).every((word) =>
          group.some((text) => word.test(normalizeSearchText(text))),
        );
      expect(IndexedText.createAll(input).map(IndexedText.createMatcher(query))).toEqual(
        input.map(containsAllWords),
      );
    }),
    { numRuns: 3000 },
  );
});

test.each([
  ['resume', 'Her Résumé'],
  ['5µm', 'About 5μm'],
  [`${'a'.repeat(200)}xyz`, 'A'.repeat(200)],
])('%s matches in spite of other letters in the text', (query, text) => {
  expect(IndexedText.createAll([[text]]).map(IndexedText.createMatcher(query))).toEqual([true]);
});
