import { existsSync } from 'node:fs';
import { link, mkdtempDisposable, rename } from 'node:fs/promises';
import { join } from 'node:path';
import { DeskError } from '#/core/utils/errors.ts';
import { createFileError } from '#/node/files.ts';

/** Creates `path` only once `write` has completed a temporary file. Never replaces a file. */
export async function createFileAtomically(
  path: string,
  write: (tempPath: string) => Promise<void>,
): Promise<void> {
  assertAbsent(path);
  try {
    await using tempDirectory = await mkdtempDisposable(`${path}.partial-`);
    const tempPath = join(tempDirectory.path, 'output');
    await write(tempPath);
    // Unlike `rename`, `link` fails if the target exists. FAT and some shares do not support it.
    await link(tempPath, path).catch(() => {
      assertAbsent(path);
      return rename(tempPath, path);
    });
  } catch (error) {
    throw error instanceof DeskError ? error : createFileError('write', path, error);
  }
}

function assertAbsent(path: string): void {
  if (!existsSync(path)) return;
  throw new DeskError('unreadable_file', `Could not create ${path}: file already exists.`);
}
