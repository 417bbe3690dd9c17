import { isJsonObject } from '#/core/api/record.ts';
import { describeSyntaxError, findLoss } from '#/core/records/json-syntax.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';

/** An entry of a `save` file. `line` is the line on which it starts. */
export interface Entry {
  line: number;
  input?: unknown;
  /** Set if the entry is invalid and must not be sent. */
  error?: DeskError;
}

/** Fits a 1 MiB value with indentation and escapes. A longer entry is refused unparsed. */
const MAX_ENTRY_LENGTH = 16 * 1024 * 1024;
/** A file with more malformed entries is some other data, such as a log or an export. */
const MAX_MALFORMED_ENTRIES = 1000;

const EXPECTED_FORMAT =
  'Expected JSON or JSON Lines, where each entry is an object with a request_id. Nothing was sent.';

/**
 * Parses JSON (one entry or an array) or JSON Lines. A syntax error rejects a whole JSON document,
 * but only one line of JSON Lines.
 */
export function parseSaveFile(name: string, text: string): Entry[] {
  const entries: Entry[] = [];
  let malformedCount = 0;
  for (const entry of isJsonLines(text) ? parseLines(name, text) : parseDocument(name, text)) {
    entries.push(entry);
    if (isJsonObject(entry.input) && 'request_id' in entry.input) continue;
    if (++malformedCount > MAX_MALFORMED_ENTRIES) {
      const reason = `${name} has more than ${formatCount(MAX_MALFORMED_ENTRIES)} malformed entries.`;
      throw new DeskError('invalid_request', `${reason} ${EXPECTED_FORMAT}`);
    }
  }
  if (entries.length > 0) return entries;
  throw new DeskError('invalid_request', `${name} contains no entries.`);
}

// Invalid JSON must not be read as JSON Lines, because a fragment could parse as an entry.
function isJsonLines(text: string): boolean {
  if (/^\s*\[/.test(text) || /^[ \t]*[[{][ \t]*$/m.test(text)) return false;
  const [first] = scanEntrySpans(text);
  return !(first && text[first.start] === '{' && first.isClosed && !text.slice(first.end).trim());
}

function* parseLines(name: string, text: string): Generator<Entry> {
  if (text.trim() && !/^[ \t]*\{/m.test(text)) {
    throw new DeskError(
      'invalid_request',
      `No line of ${name} is a JSON object. ${EXPECTED_FORMAT}`,
    );
  }
  let line = 0;
  for (const { 1: content = '' } of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    line++;
    if (!content.trim()) continue;
    yield (
      parseEntry(line, content) ?? {
        line,
        error: new DeskError('invalid_request', describeSyntaxError('The entry', content, line)),
      }
    );
  }
}

function* parseDocument(name: string, text: string): Generator<Entry> {
  const createSyntaxError = () =>
    new DeskError('invalid_request', `${describeSyntaxError(name, text)} Nothing was sent.`);
  // `skeleton` is the document with 0 for each entry, so that an oversized entry is never parsed.
  let [skeleton, previousEnd] = ['', 0];
  for (const { line, start, end } of scanEntrySpans(text)) {
    const entry = parseEntry(line, text.slice(start, end));
    if (!entry) throw createSyntaxError();
    skeleton += `${text.slice(previousEnd, start)} 0 `;
    previousEnd = end;
    yield entry;
  }
  if (tryParseJson(skeleton + text.slice(previousEnd)) === undefined) throw createSyntaxError();
}

/** Undefined when `text` is not valid JSON. */
function parseEntry(line: number, text: string): Entry | undefined {
  if (text.length > MAX_ENTRY_LENGTH) {
    const reason = `The entry has ${formatCount(text.length)} characters, and a value is limited to 1 MiB.`;
    return { line, error: new DeskError('too_large', reason) };
  }
  const input = tryParseJson(text);
  if (input === undefined) return undefined;
  const loss = findLoss(text);
  if (!loss) return { line, input };
  return { line, input, error: new DeskError('invalid_request', `The entry ${loss.description}.`) };
}

interface Span {
  line: number;
  start: number;
  end: number;
  isClosed: boolean;
}

/**
 * Yields the position of each top-level value or array element, which JSON.parse does not report.
 */
function* scanEntrySpans(text: string): Generator<Span> {
  const entryDepth = /^\s*\[/.test(text) ? 1 : 0;
  const tokens = /\r\n?|["\n[\]{}]|[\w.+-]+/g;
  let [line, depth] = [1, 0];
  let open: { line: number; start: number } | undefined;
  for (let match; (match = tokens.exec(text));) {
    const { 0: token, index } = match;
    if (token[0] === '\r' || token === '\n') line++;
    else if (token === '}' || token === ']') depth--;
    else {
      if (depth === entryDepth) open = { line, start: index };
      if (token === '{' || token === '[') depth++;
      if (token === '"') tokens.lastIndex = findStringEnd(text, index);
    }
    if (open && depth === entryDepth) {
      yield { ...open, end: tokens.lastIndex, isClosed: true };
      open = undefined;
    }
  }
  if (open) yield { ...open, end: text.length, isClosed: false };
}

/** A regular expression would overflow the stack on a long string with many escapes. */
function findStringEnd(text: string, start: number): number {
  for (let index = start + 1; index < text.length; index++) {
    if (text[index] === '\\') index++;
    else if (text[index] === '"') return index + 1;
    else if (text[index] === '\n') return index;
  }
  return text.length;
}

// The parser's message is dropped because it quotes the file, which may contain a credential.
function tryParseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
