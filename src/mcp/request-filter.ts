import { z } from 'zod';
import { findLoss, getSignificantDigits, isExactNumber } from '#/core/records/json-syntax.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';

const MIB = 1024 * 1024;
/** The SDK's transport closes on a longer message, without a response. */
const MAX_CALL_BYTES = 10 * MIB - 1;
/** A longer message is discarded unparsed, so its response cannot have its id. */
const MAX_BUFFERED_BYTES = 128 * MIB;
const NEWLINE = 0x0a;

const toolCallSchema = z.looseObject({
  id: z.union([z.string(), z.number()]),
  method: z.literal('tools/call'),
  params: z.looseObject({}),
});

interface RequestListener {
  /** The call is forwarded without its arguments, and its response must be `error`. */
  onRefusedCall(id: string | number, error: DeskError): void;
  onDiscardedMessage(error: DeskError): void;
}

/** Checks what the SDK cannot after it has parsed a message: its size and its number literals. */
export async function* filterRequests(
  input: AsyncIterable<Buffer>,
  listener: RequestListener,
): AsyncGenerator<string> {
  for await (const { text, byteCount } of readLines(input)) {
    const sizeError = byteCount > MAX_CALL_BYTES ? createSizeError(byteCount) : undefined;
    const call = parseToolCall(text);
    const error = sizeError ?? (call && findArgumentError(text));
    if (!error) yield `${text}\n`;
    else if (!call) listener.onDiscardedMessage(error);
    else {
      const stripped = JSON.stringify({ ...call, params: { ...call.params, arguments: {} } });
      if (Buffer.byteLength(stripped) > MAX_CALL_BYTES) listener.onDiscardedMessage(error);
      else {
        listener.onRefusedCall(call.id, error);
        yield `${stripped}\n`;
      }
    }
  }
}

/** `readline` is unsuitable: it has no size limit, and it splits at U+2028 inside a JSON string. */
async function* readLines(input: AsyncIterable<Buffer>) {
  let parts: Buffer[] = [];
  let byteCount = 0;
  const append = (part: Buffer): void => {
    byteCount += part.length;
    if (byteCount > MAX_BUFFERED_BYTES) parts = [];
    else parts.push(part);
  };
  for await (const chunk of input) {
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      append(chunk.subarray(start, end));
      yield { text: Buffer.concat(parts).toString(), byteCount };
      [parts, byteCount] = [[], 0];
    }
    append(chunk.subarray(start));
  }
}

function parseToolCall(text: string): z.output<typeof toolCallSchema> | undefined {
  try {
    return toolCallSchema.safeParse(JSON.parse(text)).data;
  } catch {
    return undefined;
  }
}

function createSizeError(byteCount: number): DeskError {
  const message = `The request has ${formatCount(byteCount)} bytes. A request is limited to 10 MiB, and a value to 1 MiB.`;
  return new DeskError('too_large', message);
}

function findArgumentError(text: string): DeskError | undefined {
  const loss = findLoss(text, isUnroundedNumber, ['params', 'arguments']);
  if (!loss) return undefined;
  const message = `The input ${loss.description}.`;
  const issues = [{ field: loss.path.join('.'), message }];
  return new DeskError('invalid_request', message, { issues });
}

/** A float keeps 15 to 17 digits, so an integer with no more than these was not rounded to one. */
const MAX_ROUND_INTEGER_DIGITS = 12;

/** A JavaScript client rounds 1234567890123456789 before sending it, as 1234567890123456800. */
function isUnroundedNumber(literal: string): boolean {
  const isUnsafeInteger = /^-?\d+$/.test(literal) && !Number.isSafeInteger(Number(literal));
  if (!isUnsafeInteger) return isExactNumber(literal);
  return isExactNumber(literal) && getSignificantDigits(literal).length <= MAX_ROUND_INTEGER_DIGITS;
}
