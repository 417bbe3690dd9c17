import {
  ASSIGNMENT,
  CONTEXT_RULES,
  getNamedSecretKind,
  NAME_SUFFIX,
  VALUE_CHARACTER,
} from './kinds.ts';
import {
  ENCODED_KEY_HINT,
  PRIVATE_KEY,
  replaceEncodedKeys,
  replacePrivateKeys,
} from './private-keys.ts';
import { MIN_TOKEN_LENGTH, TOKEN_CHARACTERS, TOKEN_FORMATS } from './tokens.ts';

export const formatMask = (kind: string): string => `[masked ${kind}]`;

const TOKEN_RUN = new RegExp(
  `[${TOKEN_CHARACTERS}]{${MIN_TOKEN_LENGTH}}[${TOKEN_CHARACTERS}]*`,
  'g',
);
const ANY_TOKEN = new RegExp(
  [...TOKEN_FORMATS.map(({ pattern }) => pattern), ENCODED_KEY_HINT]
    .map(({ source }) => source)
    .join('|'),
);

/** Slugs and paths consist of short lowercase words and numbers, and skip the slower `ANY_TOKEN`. */
const NOT_A_SLUG = /[A-Z]|[a-z\d]{12}/;
const mayContainToken = (run: string): boolean => NOT_A_SLUG.test(run) && ANY_TOKEN.test(run);

const TOKEN_CHARACTER = new RegExp(`[${TOKEN_CHARACTERS}]`);
const IS_TOKEN_CODE = Uint8Array.from({ length: 128 }, (_, code) =>
  Number(TOKEN_CHARACTER.test(String.fromCharCode(code))),
);

/**
 * Tests each `TOKEN_RUN`. It reads backwards from the earliest end of a run, and so skips most of
 * any prose, which a regular expression cannot do.
 */
function hasTokenCandidate(text: string): boolean {
  const { length } = text;
  for (let start = 0; start + MIN_TOKEN_LENGTH <= length;) {
    let index = start + MIN_TOKEN_LENGTH - 1;
    while (index >= start && isTokenCode(text.charCodeAt(index))) index--;
    if (index < start) {
      index = start + MIN_TOKEN_LENGTH;
      while (index < length && isTokenCode(text.charCodeAt(index))) index++;
      if (mayContainToken(text.slice(start, index))) return true;
    }
    start = index + 1;
  }
  return false;
}

const isTokenCode = (code: number): boolean => code < 128 && IS_TOKEN_CODE[code] === 1;

/**
 * A part that every context rule and PEM header needs. Each alternative starts at a rare character
 * and looks around from there, which is several times as fast as a list of words.
 */
const CONTEXT_HINT = new RegExp(
  [
    String.raw`[:=>](?:(?<!\d.)(?<=(?:${NAME_SUFFIX}|sig)[\\"'\] \t]{0,23}.)|//[^\s/]*@)`,
    String.raw`-(?:-(?:---BEGIN|user|[\w-]{0,30}(?:${NAME_SUFFIX}) )|u[ =])`,
    'b(?:earer|asic)',
    '_access_key',
  ].join('|'),
  'i',
);
/** The length of `x://u:p@h`. */
const MIN_CREDENTIAL_LENGTH = 9;

/** False for nearly all ordinary text, and never for text that `maskText` would change. */
export function mayContainCredential(text: string): boolean {
  return (
    text.length >= MIN_CREDENTIAL_LENGTH && (CONTEXT_HINT.test(text) || hasTokenCandidate(text))
  );
}

/** Returns the replacement of `secret`, which starts at `offset` in the text of the current pass. */
type Mask = (kind: string, secret: string, offset: number) => string;

const PASSES: ((text: string, mask: Mask) => string)[] = [
  (text, mask) => replacePrivateKeys(text, (key, offset) => mask(PRIVATE_KEY, key, offset)),
  (text, mask) => replaceEncodedKeys(text, (key, offset) => mask(PRIVATE_KEY, key, offset)),
  // Before the context rules, so that a GitHub token in a bearer header is named as a GitHub token.
  replaceTokens,
  ...CONTEXT_RULES.map(
    ({ pattern, getKind }) =>
      (text: string, mask: Mask) =>
        text.replace(pattern, (match, context: string, secret: string, ...rest: unknown[]) => {
          const kind = getKind(context, secret, typeof rest[0] === 'string' ? rest[0] : '');
          return kind ? context + mask(kind, secret, rest.at(-2) as number) : match;
        }),
  ),
  replaceAssignedValues,
];

function replaceTokens(text: string, mask: Mask): string {
  return text.replace(TOKEN_RUN, (run, offset: number) => {
    if (!mayContainToken(run)) return run;
    return TOKEN_FORMATS.reduce(
      (masked, { kind, pattern, isReal }) =>
        masked.replace(pattern, (token, secret: string) =>
          isReal(secret) ? mask(kind, token, offset) : token,
        ),
      run,
    );
  });
}

const VALUE_REMAINDER = new RegExp(`${VALUE_CHARACTER}*`, 'y');

function replaceAssignedValues(text: string, mask: Mask): string {
  let [masked, end] = ['', 0];
  for (const { 0: context, 1: name = '', 2: value = '', index } of text.matchAll(ASSIGNMENT)) {
    const start = index + context.length;
    const kind = start >= end && getNamedSecretKind(name, value.replace(/[.)\]}]$/, ''));
    if (!kind) continue;
    masked += text.slice(end, start) + mask(kind, value, start);
    // `ASSIGNMENT` captures only the start of a long value.
    VALUE_REMAINDER.lastIndex = start;
    VALUE_REMAINDER.test(text);
    end = VALUE_REMAINDER.lastIndex;
  }
  return masked + text.slice(end);
}

/**
 * Masks each credential in `text`. `lines` receives the 1-based line of the first one of each kind,
 * and the result then keeps the line breaks inside a credential, so that later lines are exact.
 */
export function maskText(text: string, lines?: Map<string, number>): string {
  let masked = text;
  // A mask ends a word, which can expose a credential that was joined to the masked one.
  for (let before; before !== masked && mayContainCredential(masked);) {
    before = masked;
    for (const replace of PASSES) {
      const input = masked;
      masked = replace(input, (kind, secret, offset) => {
        if (!lines) return formatMask(kind);
        if (!lines.has(kind)) lines.set(kind, input.slice(0, offset).split('\n').length);
        return formatMask(kind) + secret.replace(/[^\n]+/g, '');
      });
    }
  }
  return masked;
}
