/** A text as the rows of a diff. */
export interface DiffRows {
  /** Each text ends in a newline, unless its line continues in the next row. */
  texts: string[];
  /** The one-based line number of each row. */
  lines: number[];
}

const MAX_LINE_LENGTH = 1500;
const CHUNK_LENGTH = { min: 150, max: 600 };
const ROWS_PER_STEP = 20_000;

/** Returns one row per line, but splits a long line so that its unchanged chunks can be folded. */
export function* splitIntoRows(text: string): Generator<void, DiffRows> {
  const rows: DiffRows = { texts: [], lines: [] };
  const terminatedText = text === '' ? '' : `${text}\n`;
  for (let start = 0, line = 1; start < terminatedText.length; line++) {
    const end = terminatedText.indexOf('\n', start) + 1;
    const isLong = end - start > MAX_LINE_LENGTH;
    while (start < end) {
      const chunkEnd =
        isLong && end - start > CHUNK_LENGTH.max + 2 ? findChunkEnd(terminatedText, start) : end;
      rows.texts.push(terminatedText.slice(start, chunkEnd));
      rows.lines.push(line);
      start = chunkEnd;
      if (rows.texts.length % (isLong ? 500 : ROWS_PER_STEP) === 0) yield;
    }
  }
  return rows;
}

/**
 * Content-defined chunking: ends the chunk where a rolling hash is lowest, preferably after a
 * space. Boundaries depend on content and not on offsets, so they realign after an insertion.
 */
function findChunkEnd(text: string, start: number): number {
  let best = { chunkEnd: start + CHUNK_LENGTH.max, score: Infinity };
  let hash = 0;
  for (let index = start; index < start + CHUNK_LENGTH.max; index++) {
    const code = text.charCodeAt(index);
    hash = ((hash << 1) + Math.imul(code, 0x9e3779b1)) | 0;
    const isHighSurrogate = code >= 0xd800 && code < 0xdc00;
    const score = (hash >>> 2) + (code === 0x20 ? 0 : 2 ** 30);
    if (score < best.score && !isHighSurrogate && index - start >= CHUNK_LENGTH.min) {
      best = { chunkEnd: index + 1, score };
    }
  }
  return best.chunkEnd;
}
