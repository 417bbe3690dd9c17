import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { compileSearchPatterns, matchesAll } from './search.ts';

const matchesQuery = (query: string, text: string) =>
  matchesAll(compileSearchPatterns(query), text);

test.each([
  ['cafe', 'Le CAFÉ'],
  ['CAFÉ', 'cafe'],
  ['resume', 'résumé'.normalize('NFD')],
  ['plan launch', 'Launch the plan'],
  ['viet', 'Tiếng Việt'],
  ['lodz', 'Łódź'],
  ['strasse', 'Straße'],
  ['straße', 'STRASSE'],
  ['istanbul', 'İstanbul'],
  ['ΟΔΟΣ', 'οδός'],
  ['елка', 'ЁЛКА'],
  ['ᲡᲐᲥᲐᲠᲗᲕᲔᲚᲝ', 'საქართველო'],
  ['שלום', 'שָׁלוֹם'],
  ['محمد', 'مُحَمَّد'],
  ['ガイド', '利用ガイド'.normalize('NFD')],
  ['한국', '대한민국 한국어'.normalize('NFD')],
  ['c++ (v2)', 'C++ build (v2)'],
  ['😀', 'ok 😀'],
  ['  ', 'anything'],
])('%s finds %s', (query, text) => expect(matchesQuery(query, text)).toBe(true));

test.each([
  ['launch venue', 'Launch the plan'],
  ['a.c', 'abc'],
  ['カイト', 'ガイド'],
  ['😀', '😁'],
])('%s does not find %s', (query, text) => expect(matchesQuery(query, text)).toBe(false));

test('a word is found exactly where the text contains it, whichever character is its rarest', async () => {
  const string = (maxLength: number) =>
    fc.string({ unit: fc.constantFrom(...'eEzZ).\\😀😁'), minLength: 1, maxLength });
  await fc.assert(
    fc.property(string(3), string(12), (word, text) => {
      expect(matchesQuery(word, text)).toBe(text.toLowerCase().includes(word.toLowerCase()));
    }),
    { numRuns: 2000 },
  );
});

test('any text finds itself', async () => {
  const letters = fc.constantFrom(...'aséÉßẞİıñøŁςΣёйガ한😀\\[]^-$( \u0301');
  await fc.assert(
    fc.property(fc.string({ unit: letters }), (text) => matchesQuery(text, text)),
    { numRuns: 1000 },
  );
  await fc.assert(
    fc.property(fc.string({ unit: 'binary' }), (text) => matchesQuery(text, text)),
    { numRuns: 1000 },
  );
});

// Quadratic normalization of these would exceed the test timeout many times over.
test.each(['\u0301\u0316', '\u0f74\u0f72'])(
  'searches past 500,000 combining marks: %j',
  (marks) => {
    expect(matchesQuery('cafe', `a${marks.repeat(250_000)} Café`)).toBe(true);
  },
);
