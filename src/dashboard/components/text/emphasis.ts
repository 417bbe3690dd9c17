import { isCommandArgument } from './command-context.ts';

/** Replaces one code span, link or tag in the text passed to `findEmphasis`. */
export const PLACEHOLDER = '\ufffc';

export interface EmphasisRange {
  /** Index of the opening delimiter. */
  start: number;
  /** Index after the closing delimiter. */
  end: number;
  delimiter: string;
}
type Opener = Omit<EmphasisRange, 'end'>;

/** Scripts that put no space between a word and a delimiter, and dashes and full-width punctuation. */
const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}ー\\u3000-\\u303f\\uff00-\\uff65—–…';
const WORD = `\\p{L}\\p{M}\\p{N}\\p{Extended_Pictographic}${PLACEHOLDER}`;
const QUOTES = `"'\\p{Pi}\\p{Pf}„`;

const DELIMITER_RUN = /\*+|_+|~+/g;
const DELIMITER = /^(?:\*{1,3}|_{1,3}|~~)$/;
const WORD_START = new RegExp(`(?<=(?:^|[\\s${UNSPACED}])[(\\[¿¡*_~${QUOTES}]{0,6})`, 'uy');
const WORD_END = new RegExp(
  `(?:['’]s|(?<=\\*\\*)-\\p{L}+)?[)\\].,:;!?،؛؟।*_~${QUOTES}]{0,6}(?:$|[\\s${UNSPACED}])`,
  'uy',
);
const CONTENT_START = new RegExp(
  `[*_~]{0,3}[-+#@<>≤≥±(\\[¿¡\\p{Sc}${QUOTES}]{0,2}[${WORD}${UNSPACED}]`,
  'uy',
);
const CONTENT_END = new RegExp(
  `(?<=[${WORD}${UNSPACED}][-+#%°()\\].,:;!?؟।*_~\\p{Sc}${QUOTES}]{0,6})`,
  'uy',
);
const PLAIN_WORD = new RegExp(
  `^[(¿¡*_~${QUOTES}]*[${WORD}${UNSPACED}]+(?:[-'’][${WORD}]+)*[).,:;!?%؟।*_~${QUOTES}]*$`,
  'u',
);
const LETTER = new RegExp(`[\\p{L}${PLACEHOLDER}]`, 'u');
const PATTERN_NOUN = /(?<=\b(?:glob|pattern|wildcard|match(?:es|ing)?|named)s?:? )/iy;

function matchesAt(pattern: RegExp, text: string, index: number): boolean {
  pattern.lastIndex = index;
  return pattern.test(text);
}

/** Whether only whitespace and opening punctuation directly precede `index`. */
export const isWordStart = (text: string, index: number): boolean =>
  matchesAt(WORD_START, text, index);

/**
 * Returns the properly nested delimiter pairs that wrap whole words, ordered by `start`. CommonMark
 * also pairs the delimiters in `2*3*4`, `__init__.py` and `a/*.tmp b/*.bak`, and removes them.
 */
export function findEmphasis(text: string): EmphasisRange[] {
  const ranges: EmphasisRange[] = [];
  const openers: Opener[] = [];
  for (const { 0: delimiter, index } of text.matchAll(DELIMITER_RUN)) {
    if (!DELIMITER.test(delimiter)) continue;
    const end = index + delimiter.length;
    const canClose = matchesAt(CONTENT_END, text, index) && matchesAt(WORD_END, text, end);
    const closed = canClose ? popOpeners(openers, delimiter) : [];
    if (closed.length > 0) {
      let rangeEnd = index;
      for (const opener of closed) {
        rangeEnd += opener.delimiter.length;
        const range = { ...opener, end: rangeEnd };
        if (wrapsWords(text, range)) ranges.push(range);
      }
    } else if (isWordStart(text, index) && matchesAt(CONTENT_START, text, end)) {
      openers.push({ start: index, delimiter });
    }
  }
  return ranges.sort((a, b) => a.start - b.start);
}

/** Removes and returns the openers that `run` closes, innermost first: two for `**a *b***`. */
function popOpeners(openers: Opener[], run: string): Opener[] {
  const lastTwo = openers.slice(-2).map(({ delimiter }) => delimiter);
  if (run.length === 3 && lastTwo.join('') === run) return openers.splice(-2).reverse();
  const index = openers.findLastIndex(({ delimiter }) => delimiter === run);
  return index < 0 ? [] : openers.splice(index).slice(0, 1);
}

function wrapsWords(text: string, { start, end, delimiter }: EmphasisRange): boolean {
  const content = text.slice(start + delimiter.length, end - delimiter.length);
  const words = content.split(/\s+/);
  const outerWords = [words[0] ?? '', words.at(-1) ?? ''];
  if (outerWords.some((word) => word.includes(delimiter))) return false;
  if (delimiter === '~~' || delimiter.startsWith('**')) return true;

  // A single `*` is also a wildcard and an operator, and `_` is part of identifiers.
  if (!LETTER.test(content) || !outerWords.every((word) => PLAIN_WORD.test(word))) return false;
  if (/\s[-+*/=<>|]\s/.test(content) && !/^\p{Lu}/u.test(content)) return false;
  if (isCommandArgument(text, start) || matchesAt(PATTERN_NOUN, text, start)) return false;
  if (words.length === 1 && /["'[]/.test(text[start - 1] ?? '')) return false;
  // `*test.*` is a glob, and `__init__` is an identifier.
  if (delimiter === '*') return !/^\p{Ll}.*\.$/su.test(content) || words.length > 2;
  return delimiter === '_' || !/^\w+$/.test(content);
}
