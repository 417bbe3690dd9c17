import { createReadStream } from 'node:fs';
import { getSystemErrorMap } from 'node:util';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { decodeTextFile } from '#/core/utils/text-file.ts';

/** Formats a system error, such as "Could not read notes.json: no such file or directory." */
export function createFileError(action: string, path: string, cause: unknown): DeskError {
  const { errno = 0, code } = cause as NodeJS.ErrnoException;
  const description = code === 'EISDIR' ? 'it is a directory' : getSystemErrorMap().get(errno)?.[1];
  const reason = description ?? toDeskError(cause).message;
  return new DeskError('unreadable_file', `Could not ${action} ${path}: ${reason}.`);
}

/** Reads `path`, or standard input for `-`. Throws as soon as the size exceeds `maxBytes`. */
export async function readTextFile(path: string, maxBytes: number): Promise<string> {
  const name = path === '-' ? 'standard input' : path;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === '-' ? process.stdin : createReadStream(path)) {
      size += chunk.length;
      if (size > maxBytes) break;
      chunks.push(chunk);
    }
  } catch (error) {
    throw createFileError('read', name, error);
  }
  if (size > maxBytes) {
    const limit = formatCount(maxBytes);
    throw new DeskError('too_large', `${name} is larger than the limit of ${limit} bytes.`);
  }
  return decodeTextFile(name, Buffer.concat(chunks));
}
