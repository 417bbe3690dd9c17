import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { FileContent } from '#/core/snapshots/file-content.ts';
import { mergeRanges, splitLines, type LineRange } from '#/core/snapshots/line-edits.ts';
import type { Passage, Watch } from '#/core/snapshots/snapshot.ts';

/** With more passages than this, as in a generated file, the whole file is watched instead. */
const MAX_PASSAGES = 200;

/** Watches the whole of `content`, or that the file stays absent. */
export function watchFile(content: FileContent | undefined): Watch {
  return content ? { kind: 'file', sha256: hashContent(content) } : { kind: 'absent' };
}

/** Watches `ranges` of a text file. With no ranges, watches only that the file exists. */
export function watchLines(content: FileContent | undefined, ranges: LineRange[]): Watch {
  const merged = mergeRanges(ranges);
  if (content?.text === undefined || merged.length > MAX_PASSAGES) return watchFile(content);
  const lines = splitLines(content.text);
  const getChecksum = createChecksumIndex(lines);
  const passages = merged.map(({ start, end }) => ({
    line: start + 1,
    count: end - start,
    checksum: getChecksum(start, end),
    sha256: hashLines(lines.slice(start, end)),
  }));
  return { kind: 'lines', passages };
}

/** Whether everything that `watch` covers is unchanged in `content`, wherever it has moved. */
export function matchesWatch(watch: Watch, content: FileContent | undefined): boolean {
  if (watch.kind === 'absent') return !content;
  if (!content) return false;
  if (watch.kind === 'file') return hashContent(content) === watch.sha256;
  if (watch.passages.length > MAX_PASSAGES) return false;
  return watch.passages.every(createPassageMatcher(splitLines(content.text ?? '')));
}

/** Returns a test for whether a passage occurs in `lines`. */
function createPassageMatcher(lines: string[]): (passage: Passage) => boolean {
  const getChecksum = createChecksumIndex(lines);
  return ({ count, checksum, sha256 }) => {
    for (let start = 0; start + count <= lines.length; start++) {
      if (getChecksum(start, start + count) !== checksum) continue;
      if (hashLines(lines.slice(start, start + count)) === sha256) return true;
    }
    return false;
  };
}

/** A range's checksum is the sum of its lines' CRCs, so prefix sums give any range at once. */
function createChecksumIndex(lines: string[]): (start: number, end: number) => number {
  const sums = new Uint32Array(lines.length + 1);
  for (const [index, line] of lines.entries()) sums[index + 1] = (sums[index] ?? 0) + crc32(line);
  return (start, end) => ((sums[end] ?? 0) - (sums[start] ?? 0)) >>> 0;
}

function hashContent({ text, bytes, sha256 }: FileContent): string {
  if (text !== undefined) return hashLines(splitLines(text));
  // Git converts the line endings of any file without a NUL, such as text in a legacy encoding.
  if (!bytes || bytes.includes(0)) return sha256;
  return hash(
    'sha256',
    Buffer.from(Buffer.from(bytes).toString('latin1').replaceAll('\r\n', '\n'), 'latin1'),
  );
}

function hashLines(lines: string[]): string {
  return hash('sha256', lines.join('\n'));
}
