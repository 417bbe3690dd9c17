/**
 * An export is JSON Lines: a header, each event in its API format, and a checksum trailer. The
 * checksum covers each line's compact JSON, so it is independent of line endings.
 */
import { createHash } from 'node:crypto';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { z } from 'zod';
import { eventSchema, LIMITS, type JournalEvent } from '#/core/api/wire.ts';
import { DeskError, parseInput, toDeskError } from '#/core/utils/errors.ts';
import { parseJson } from '#/server/json.ts';

const FORMAT = 'handoff-desk-journal';
const VERSION = 1;

const headerSchema = z.object({ name: z.string(), sample: z.boolean(), events: z.int().min(0) });
const formatSchema = z.object({ format: z.literal(FORMAT), version: z.int() });
const trailerSchema = z.object({ sha256: z.string() });

type Header = z.output<typeof headerSchema>;

/** Yields the export in chunks. Each of `pages` must be whole lines of serialized events. */
export async function* writeJournal(
  header: Header,
  pages: AsyncIterable<string>,
): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const hashChunk = (lines: string): string => {
    hash.update(lines);
    return lines;
  };
  yield hashChunk(`${JSON.stringify({ format: FORMAT, version: VERSION, ...header })}\n`);
  for await (const page of pages) yield hashChunk(page);
  yield `${JSON.stringify({ sha256: hash.digest('hex') })}\n`;
}

/** Reads the header eagerly and the events lazily. Iteration throws unless the file is intact. */
export async function readJournal(
  bytes: AsyncIterable<Uint8Array>,
): Promise<Header & { journal: AsyncIterable<JournalEvent> }> {
  const lines = readLines(bytes);
  const hash = createHash('sha256');

  async function parseNextLine<Schema extends z.ZodType>(
    schema: Schema,
  ): Promise<z.output<Schema>> {
    const { done, value: line } = await lines.next();
    if (done) throw createImportError('Unexpected end of file.');
    try {
      const document = parseJson(line.text, 2);
      hash.update(`${JSON.stringify(document)}\n`);
      return parseInput(schema, document);
    } catch (error) {
      throw createImportError(
        `Line ${line.number} is not a valid line of an export. ${toDeskError(error).message}`,
      );
    }
  }

  const { version, ...rest } = await parseNextLine(formatSchema.loose());
  if (version > VERSION)
    throw createImportError('A newer Handoff Desk wrote this export. Upgrade to import it.');
  const header = parseInput(headerSchema, rest, 'unreadable_file');

  async function* readEvents(): AsyncGenerator<JournalEvent> {
    for (let count = 0; count < header.events; count++) yield await parseNextLine(eventSchema);
    const actual = hash.copy().digest('hex');
    if ((await parseNextLine(trailerSchema)).sha256 !== actual) {
      throw createImportError('The checksum does not match: the file was modified or corrupted.');
    }
    if (!(await lines.next()).done)
      throw createImportError('Unexpected content after the checksum.');
  }
  return { ...header, journal: readEvents() };
}

async function* readLines(bytes: AsyncIterable<Uint8Array>) {
  let decoder: TextDecoder | undefined;
  let partialLine = '';
  let lineNumber = 0;
  for await (const chunk of bytes) {
    // Invalid bytes decode to U+FFFD, which then fails the checksum.
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    const [first, ...others] = decoder.decode(chunk, { stream: true }).split('\n');
    const lines = [partialLine + first, ...others];
    partialLine = lines.pop() ?? '';
    for (const text of lines) if (++lineNumber && text.trim()) yield { text, number: lineNumber };
    if (partialLine.length > 2 * LIMITS.commandBytes) {
      throw createImportError(`Line ${lineNumber + 1} is too long.`);
    }
  }
  if (partialLine.trim()) yield { text: partialLine, number: lineNumber + 1 };
}

function createImportError(reason: string): DeskError {
  return new DeskError('unreadable_file', `The file cannot be imported. ${reason}`);
}
