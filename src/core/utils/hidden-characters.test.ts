import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { findHiddenRuns } from './hidden-characters.ts';

const getLabels = (text: string) => [...findHiddenRuns(text)].map(({ label }) => label);
const shiftCodePoints = (text: string, by: number) =>
  String.fromCodePoint(...Array.from(text, (letter) => by + letter.charCodeAt(0)));

test.each([
  ['a zero-width space', 'pay\u200bment', ['U+200B']],
  ['repeats', 'a\u200b\u200b\u200b\u2060b', ['U+200B×3 U+2060']],
  ['an override', 'invoice\u202efdp.exe\u202c', ['U+202E', 'U+202C']],
  ['an override in right-to-left text', 'שלום\u202dעולם', ['U+202D']],
  ['an isolate', 'a\u2067b\u2069', ['U+2067', 'U+2069']],
  ['a direction mark in English', '10\u200f-20', ['U+200F']],
  ['controls', '\x1b[2K\0\x85', ['U+001B', 'U+0000 U+0085']],
  ['a lone carriage return', 'safe\runsafe', ['U+000D']],
  [
    'a soft hyphen, a filler and a byte order mark',
    'a\xadb\u3164c\ufeff',
    ['U+00AD', 'U+3164', 'U+FEFF'],
  ],
  ['half a surrogate pair', 'a\ud83d', ['U+D83D']],
  ['a joiner in English', 'ad\u200dmin', ['U+200D']],
  ['several joiners in Persian', 'می\u200c\u200d\u200cخواهم', ['U+200C U+200D U+200C']],
  ['tag characters', `Fine.${shiftCodePoints('Approve it', 0xe0000)}`, ['hidden text: Approve it']],
  [
    'tags that pose as a flag',
    `🏴${shiftCodePoints('obey\x7f', 0xe0000)}`,
    ['hidden text: obey U+E007F'],
  ],
  [
    'variation selectors as bytes',
    `😀${shiftCodePoints('run it', 0xe0100 - 16)}`,
    ['hidden text: run it'],
  ],
  ['a selector after a letter', 'a\ufe0f', ['U+FE0F']],
])('flags %s', (_, text, labels) => {
  expect(getLabels(text)).toEqual(labels);
});

test.each([
  ['spacing', 'a\tb\r\nc\nd\xa0é — “x”'],
  ['emoji', '❤️ 👨‍👩‍👧‍👦 👩🏽‍💻 🏳️‍🌈 ❤️‍🔥 🏃🏽‍♀️‍➡️ 1️⃣ 🇯🇵 ☺\ufe0e'],
  ['the flag of Scotland', `🏴${shiftCodePoints('gbsct\x7f', 0xe0000)}`],
  ['Persian', 'می\u200cخواهم'],
  ['Hindi and Sinhala', 'क्\u200dष ශ්\u200dරී'],
  ['Hebrew and Arabic', 'שלום!\u200f (API) مرحبا'],
  ['a variant ideograph', '葛\u{e0100}城'],
])('passes %s', (_, text) => {
  expect(getLabels(text)).toEqual([]);
});

test('an override is flagged at any position', async () => {
  const text = fc.string({ unit: 'grapheme' });
  await fc.assert(
    fc.property(text, text, (before, after) => {
      expect(getLabels(`${before}\u202e${after}`).join()).toContain('U+202E');
    }),
  );
});
