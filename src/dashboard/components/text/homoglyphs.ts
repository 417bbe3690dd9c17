import type { HiddenRun } from '#/core/utils/hidden-characters.ts';

/** Letters that common fonts draw like Latin ones. */
const CYRILLIC = 'аеіјѕорсухԁһӏԛԝАВЕКМНОРСТУХІЈЅ';
const GREEK = 'οΑΒΕΖΗΙΚΜΝΟΡΤΥΧ';
const HOMOGLYPH_RUN = new RegExp(`[${CYRILLIC}]+|[${GREEK}]+`, 'g');
const LATIN_LOOKING_WORD = new RegExp(`^[\\p{sc=Latin}${CYRILLIC}${GREEK}]+$`, 'u');

/** Finds Cyrillic and Greek letters inside a word that otherwise reads as Latin. */
export function* findHomoglyphs(text: string): Generator<HiddenRun> {
  if (text.search(HOMOGLYPH_RUN) < 0) return;
  for (const { 0: word, index: wordStart } of text.matchAll(/\p{L}+/gu)) {
    if (!/[a-z]/i.test(word) || !LATIN_LOOKING_WORD.test(word)) continue;
    for (const { 0: letters, index } of word.matchAll(HOMOGLYPH_RUN)) {
      const start = wordStart + index;
      const script = CYRILLIC.includes(letters.charAt(0)) ? 'Cyrillic' : 'Greek';
      yield { start, end: start + letters.length, label: `${script} ${letters}` };
    }
  }
}
