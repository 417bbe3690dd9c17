/** Search that ignores case and accents in any script. */
import { normalizeUnicode } from './unicode.ts';

// Accents in Latin, Greek and Cyrillic, and the optional vowel signs of Hebrew and Arabic. Marks
// that make another letter, as in Japanese or Hindi, are not among them.
const ACCENTS = /[\u0300-\u036f\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u064b-\u065f\u0670]/g;

/** Letters that Unicode does not decompose. */
const BASE_LETTERS: Record<string, string> = {
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ħ: 'h',
  ı: 'i',
  ς: 'σ',
  ß: 'ss',
};
const UNDECOMPOSED = new RegExp(`[${Object.keys(BASE_LETTERS).join('')}]`, 'g');

/** Outside ASCII, all but punctuation, CJK ideographs, kana and Hangul syllables, which never fold. */
const MAY_FOLD = /[\u3099-\u309a\u302a-\u302f\u00c0-\u200f\u2126-\u3000\ua000-\uabff\ud7b0-\uffff]/;

/** A longer word is matched by its start, which keeps the pattern small. */
const MAX_WORD_LENGTH = 200;

/** By their frequency in English. In another language a search may be slower, but never wrong. */
const LETTERS_BY_FREQUENCY = 'etaoinsrhldcumfpgwybvkxjqz';

export function normalizeSearchText(text: string): string {
  const lower = text.toLowerCase();
  if (!MAY_FOLD.test(lower)) return lower;
  const unaccented = normalizeUnicode(normalizeUnicode(lower, 'NFD').replace(ACCENTS, ''));
  return unaccented.replace(UNDECOMPOSED, (letter) => BASE_LETTERS[letter] ?? letter);
}

/** Returns one pattern per query word, longest first because that rejects the most rows. */
export function compileSearchPatterns(query: string): RegExp[] {
  const words = new Set(normalizeSearchText(query).split(/\s+/).filter(Boolean));
  return [...words]
    .sort((a, b) => b.length - a.length)
    .map((word) => compileWordPattern(word.slice(0, MAX_WORD_LENGTH)));
}

/**
 * Takes only the word's rarest character, and looks around it for the rest. Chromium scans for one
 * character up to five times as fast as it scans for a word.
 */
function compileWordPattern(word: string): RegExp {
  const rarities = word.split('').map(getRarity);
  const end = rarities.indexOf(Math.max(...rarities)) + 1;
  const [rarest, head, tail] = [word.charAt(end - 1), word.slice(0, end), word.slice(end)].map(
    RegExp.escape,
  );
  return new RegExp(`${rarest}(?<=${head})(?=${tail})`, 'i');
}

function getRarity(character: string): number {
  const index = LETTERS_BY_FREQUENCY.indexOf(character);
  return index < 0 ? LETTERS_BY_FREQUENCY.length : index;
}

/** For short texts such as labels. */
export function matchesAll(patterns: readonly RegExp[], text: string): boolean {
  const folded = normalizeSearchText(text);
  return patterns.every((pattern) => pattern.test(folded));
}
