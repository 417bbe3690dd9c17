/** Characters that a person cannot see, or that reorder what they see, but that an agent reads. */
const HIDDEN_RUN = /(?:(?![\t\n]|\r\n)[\p{DI}\p{Cc}\p{Cs}\u2028\u2029\ufff9-\ufffb])+/gu;

/** Rules out ASCII, accents and common punctuation several times faster than `HIDDEN_RUN` can. */
const BEYOND_PLAIN = /[^\t\n -~\xa0-\xac\xae-\u02ff\u2010-\u2027]/;

const EMOJI = '\\p{Extended_Pictographic}';
const RIGHT_TO_LEFT = '[\\u05d0-\\u061b\\u061d-\\u08ff]';
const DIRECTION_MARK = '[\\u200e\\u200f\\u061c]';
const encodeAsTags = (text: string): string =>
  text.replace(/./gs, (letter) => String.fromCodePoint(0xe0000 + letter.charCodeAt(0)));

/** Legitimate uses of hidden characters. Each is too short or too fixed to encode a message. */
const LEGITIMATE_USE = new RegExp(
  [
    `(?<=${EMOJI}\\p{Emoji_Modifier}?)(?:\\ufe0f?\\u200d(?=${EMOJI})|[\\ufe0e\\ufe0f])`,
    '(?<=[#*\\d])\\ufe0f(?=\\u20e3)',
    `(?<=🏴)(?:${['gbeng', 'gbsct', 'gbwls'].map((flag) => encodeAsTags(`${flag}\x7f`)).join('|')})`,
    // Joiners in Arabic and the scripts of South and Southeast Asia.
    '(?<=[\\u0620-\\u109f\\u1780-\\u17ff])[\\u200c\\u200d]',
    `(?<=${RIGHT_TO_LEFT}[\\p{P} ]{0,2})${DIRECTION_MARK}|${DIRECTION_MARK}(?=${RIGHT_TO_LEFT})`,
    // The registered variants of an ideograph, as in Japanese names.
    '(?<=\\p{Ideographic})[\\ufe00-\\ufe02\\u{e0100}-\\u{e011f}]',
  ].join('|'),
  'uy',
);

export interface HiddenRun {
  start: number;
  end: number;
  /** Its code points, or the text that it spells. */
  label: string;
}

export function* findHiddenRuns(text: string): Generator<HiddenRun> {
  if (!BEYOND_PLAIN.test(text)) return;
  for (const { 0: run, index: start } of text.matchAll(HIDDEN_RUN)) {
    LEGITIMATE_USE.lastIndex = start;
    if (LEGITIMATE_USE.exec(text)?.[0] !== run) {
      yield { start, end: start + run.length, label: describeRun(run) };
    }
  }
}

function describeRun(run: string): string {
  if (run.length === 1) return formatCodePoint(run.charCodeAt(0));
  const codes = Array.from(run, (character) => character.codePointAt(0) as number);
  const decoded = codes.map(decodeAscii).join('');
  const others = run.replace(/(.)\1*/gsu, (repeats, character: string) => {
    const code = character.codePointAt(0) as number;
    if (decodeAscii(code)) return '';
    const count = repeats.length / character.length;
    return count > 1 ? ` ${formatCodePoint(code)}×${count}` : ` ${formatCodePoint(code)}`;
  });
  return decoded ? `hidden text: ${decoded}${others}` : others.trimStart();
}

const formatCodePoint = (code: number): string =>
  `U+${code.toString(16).toUpperCase().padStart(4, '0')}`;

/** Tag characters mirror ASCII, and the 256 variation selectors can stand for bytes. */
function decodeAscii(code: number): string {
  const byte = code >= 0xe0100 ? code - 0xe0100 + 16 : code - 0xe0000;
  return byte >= 0x20 && byte < 0x7f ? String.fromCharCode(byte) : '';
}
