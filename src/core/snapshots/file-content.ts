import { LIMITS } from '#/core/api/wire.ts';
import { findCredentials } from '#/core/credentials/credentials.ts';
import { getUtf8Length } from '#/core/utils/bytes.ts';
import { decodeTextFile } from '#/core/utils/text-file.ts';
import { revertEdits, splitLines } from './line-edits.ts';
import type { IMAGE_TYPES, Snapshot, SnapshotFile } from './snapshot.ts';

/** A larger file is only hashed, so it can be watched as a whole but not by line. */
export const MAX_READ_BYTES = 32 * 1024 * 1024;

export const TOO_LARGE = 'It does not fit in the 1 MiB of a record.';

/** A file as it was read from disk, from git or in a browser. */
export interface FileContent {
  sha256: string;
  size: number;
  /** Absent if the file is larger than `MAX_READ_BYTES`. */
  bytes?: Uint8Array;
  /** Absent if the file is not text. */
  text?: string;
}

const IMAGE_SIGNATURES: Record<(typeof IMAGE_TYPES)[number], RegExp> = {
  'image/png': /^89504e470d0a1a0a/,
  'image/jpeg': /^ffd8ff/,
  'image/gif': /^474946383[79]61/,
  'image/webp': /^52494646.{8}57454250/,
};

export function createFileContent(bytes: Uint8Array, sha256: string): FileContent {
  const content = { sha256, size: bytes.length };
  if (bytes.length > MAX_READ_BYTES) return content;
  try {
    return { ...content, bytes, text: decodeTextFile('The file', bytes) };
  } catch {
    return { ...content, bytes };
  }
}

/** Returns the entry that stores `content`, or that says why it is omitted. */
export function createSnapshotFile(
  file: Pick<SnapshotFile, 'path' | 'change' | 'watch'>,
  content: FileContent | undefined,
): SnapshotFile {
  const stored = content ? { ...file, sha256: content.sha256, size: content.size } : file;
  if (content && content.size > LIMITS.valueBytes) return omitContent(stored, TOO_LARGE);

  const body = content && (content.text === undefined ? getImage(content) : { text: content.text });
  if (content && !body) return omitContent(stored, 'It is a binary file.');
  // A removed line, such as a private key's body, may be recognizable only between its neighbours.
  const edits = file.change?.edits;
  const baseText = edits && revertEdits(splitLines(content?.text ?? ''), edits).join('\n');
  const [finding] = findCredentials([body, baseText, edits]);
  return finding
    ? omitContent(stored, `It contains a credential (${finding.kind}).`)
    : { ...stored, ...body };
}

function getImage({ bytes }: FileContent): Pick<SnapshotFile, 'image'> | undefined {
  const header = bytes?.subarray(0, 12).toHex() ?? '';
  const types = Object.keys(IMAGE_SIGNATURES) as (keyof typeof IMAGE_SIGNATURES)[];
  const type = types.find((type) => IMAGE_SIGNATURES[type].test(header));
  return bytes && type && { image: { type, base64: bytes.toBase64() } };
}

/** Returns `file` without anything that reveals its content, and with the `reason`. */
export function omitContent(
  { text, image, change, ...file }: SnapshotFile,
  reason: string,
): SnapshotFile {
  if (!change) return { ...file, omitted: reason };
  const { edits, ...summary } = change;
  return { ...file, change: summary, omitted: reason };
}

/** Omits the content of the largest files until `snapshot` fits in one record. */
export function fitSnapshot(snapshot: Snapshot): Snapshot {
  const getSize = (value: unknown): number => getUtf8Length(JSON.stringify(value));
  let excess = getSize(snapshot) - LIMITS.valueBytes;
  if (excess <= 0) return snapshot;

  const files = [...snapshot.files];
  const largestFirst = files
    .map((file, index) => ({ file, index, size: getSize(file) }))
    .sort((a, b) => b.size - a.size);
  for (const { file, index, size } of largestFirst) {
    if (excess <= 0) break;
    if (file.omitted) continue;
    files[index] = omitContent(file, TOO_LARGE);
    excess -= size - getSize(files[index]);
  }
  return { ...snapshot, files };
}
