import { LIMITS } from '#/core/api/wire.ts';
import { checkFinite } from '#/core/handoffs/save-checks.ts';
import { getUtf8Length } from '#/core/utils/bytes.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';

const MAX_ENVELOPE_PUNCTUATION = 100;

export function createTooLargeError(subject: string, limit: number, unit: string): DeskError {
  const message = `${subject} is over the limit of ${formatCount(limit)} ${unit}.`;
  return new DeskError('too_large', message, { limit });
}

/** Parses `text`, in which record values are nested `envelopeDepth` levels deep. */
export function parseJson(text: string, envelopeDepth: number): unknown {
  const { maxDepth, punctuationCount } = measureStructure(text);
  if (maxDepth > LIMITS.valueDepth + envelopeDepth) {
    throw createTooLargeError("The value's nesting", LIMITS.valueDepth, 'levels');
  }
  if (punctuationCount > LIMITS.valueBytes + MAX_ENVELOPE_PUNCTUATION) {
    throw createValueTooLargeError();
  }
  try {
    return JSON.parse(text);
  } catch {
    // The message from `JSON.parse` is omitted, because it quotes the input.
    throw new DeskError('invalid_request', 'This is not valid JSON.');
  }
}

/** Runs before parsing, because parsed arrays and objects take up to 50 times their text size. */
function measureStructure(text: string): { maxDepth: number; punctuationCount: number } {
  let [depth, maxDepth, punctuationCount] = [0, 0, 0];
  let isInString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') isInString = !isInString;
    else if (character === '\\') index++;
    else if (isInString) continue;
    else if (character === ',' || character === ':') punctuationCount++;
    else if (character === ']' || character === '}') depth--;
    else if (character === '[' || character === '{') {
      maxDepth = Math.max(maxDepth, ++depth);
      punctuationCount += 2;
    }
  }
  return { maxDepth, punctuationCount };
}

function createValueTooLargeError(): DeskError {
  return createTooLargeError('The value', LIMITS.valueBytes, 'bytes');
}

/** Serializes `value` for storage. JSON escapes NUL and lone surrogates, which databases reject. */
export function encodeValue(value: unknown): { text: string; bytes: number } {
  const text = JSON.stringify(value);
  const bytes = getUtf8Length(text);
  if (bytes > LIMITS.valueBytes) throw createValueTooLargeError();
  // `JSON.stringify` writes Infinity as null, so only text with a null needs the check.
  if (text.includes('null')) checkFinite(value);
  return { text, bytes };
}
