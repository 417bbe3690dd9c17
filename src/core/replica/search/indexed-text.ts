import { compileSearchPatterns, normalizeSearchText } from '#/core/utils/search.ts';
import { createLineMatcher, getLine, joinLines, type Lines } from './lines.ts';

/**
 * The storage of index entries, one line per entry. One non-ASCII character makes a JavaScript
 * engine store a whole string in two bytes per character, and a folded copy would double that
 * again. Non-ASCII words are therefore stored separately, and only they are folded.
 */
interface PackedTexts {
  /** The text, with `PLACEHOLDER` in place of each non-ASCII word. */
  ascii: Lines;
  /** The non-ASCII words, folded and separated by spaces. */
  foldedWords: Lines;
  /** The same words before folding. Empty where folding changes nothing, as in Chinese. */
  originalWords: Lines;
}

// Both markers are whitespace, so no query word can match or span them.
const TEXT_BREAK = '\v';
const PLACEHOLDER = '\f';
const NON_ASCII = /[\v\f\u0080-\uffff]/g;

/**
 * One entry of the search index: the searchable strings of a row. Entries that are created together
 * share their storage, which is freed when the last of them is unreachable.
 */
export class IndexedText {
  readonly #block: PackedTexts;
  readonly #line: number;

  private constructor(block: PackedTexts, line: number) {
    this.#block = block;
    this.#line = line;
  }

  /** Returns one entry for each of `groups`. */
  static createAll(groups: readonly (readonly string[])[]): IndexedText[] {
    const block = packTexts(groups);
    return groups.map((_, line) => new IndexedText(block, line));
  }

  /** Returns a predicate that tests whether an entry contains every word of `query`. */
  static createMatcher(query: string): (text: IndexedText) => boolean {
    const matchers = compileSearchPatterns(query).map((pattern) => ({
      matchesAscii: createLineMatcher(pattern),
      matchesFolded: createLineMatcher(pattern),
    }));
    return (text) => {
      const { ascii, foldedWords } = text.#block;
      const line = text.#line;
      for (const { matchesAscii, matchesFolded } of matchers) {
        if (!matchesAscii(ascii, line) && !matchesFolded(foldedWords, line)) return false;
      }
      return true;
    };
  }

  /** Returns the strings from which this entry was created. */
  read(): string[] {
    const { ascii, foldedWords, originalWords } = this.#block;
    const line = this.#line;
    const words = (getLine(originalWords, line) || getLine(foldedWords, line)).split(' ').reverse();
    return getLine(ascii, line)
      .split(TEXT_BREAK)
      .map((text) => text.replaceAll(PLACEHOLDER, () => words.pop() as string));
  }
}

function packTexts(groups: readonly (readonly string[])[]): PackedTexts {
  const nonAsciiWords: string[] = [];
  const asciiText = groups.map((texts) => {
    const words: string[] = [];
    const line = texts.map((text) => extractNonAsciiWords(text, words)).join(TEXT_BREAK);
    nonAsciiWords.push(words.join(' '));
    return line;
  });
  const folded = nonAsciiWords.map(normalizeSearchText);
  return {
    ascii: joinCompactLines(asciiText),
    foldedWords: joinCompactLines(folded),
    originalWords: joinCompactLines(
      nonAsciiWords.map((words, line) => (words === folded[line] ? '' : words)),
    ),
  };
}

/** Decoding copies the string, which releases sliced parents and stores ASCII in one byte. */
function joinCompactLines(lines: readonly string[]): Lines {
  const { text, starts } = joinLines(lines);
  return { text: decodeURIComponent(text.replaceAll('%', '%25')), starts };
}

function extractNonAsciiWords(text: string, words: string[]): string {
  let asciiText = '';
  let end = 0;
  for (NON_ASCII.lastIndex = 0; NON_ASCII.test(text); NON_ASCII.lastIndex = end) {
    const start = text.lastIndexOf(' ', NON_ASCII.lastIndex - 1) + 1;
    asciiText += text.slice(end, start) + PLACEHOLDER;
    end = text.indexOf(' ', NON_ASCII.lastIndex);
    if (end < 0) end = text.length;
    words.push(text.slice(start, end));
  }
  return asciiText + text.slice(end);
}
