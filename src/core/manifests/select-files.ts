import { maskCredentials } from '#/core/credentials/credentials.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { listDirectory, type ListedEntry } from './directory-listing.ts';
import type { Directory, FileSet, SelectedFiles, Skipped } from './directory.ts';
import { MANIFEST_LIMITS } from './manifest.ts';

/** Returns the files that a manifest of this directory includes, and why each other is skipped. */
export async function selectFiles<File>(root: Directory<File>): Promise<SelectedFiles<File>> {
  const files: FileSet<File> = new Map();
  const skipped: Skipped[] = [];

  function skipPath(path: string, reason: string): void {
    skipped.push(maskCredentials({ path, reason }));
  }

  async function visitEntries(entries: ListedEntry<File>[]): Promise<void> {
    for (const { entry, path, getSkipReason, listChildren } of entries) {
      const skipReason = getSkipReason();
      if (skipReason) skipPath(path, skipReason);
      else if ('file' in entry) {
        const readError = root.getReadError?.(entry.file);
        if (readError) skipPath(path, readError);
        else files.set(path, entry.file);
      } else {
        const children = await listChildren?.().catch((error: unknown) =>
          skipPath(path, toDeskError(error).message),
        );
        if (children) await visitEntries(children);
      }
      if (files.size > MANIFEST_LIMITS.files) throw createFileLimitError();
    }
  }

  await visitEntries(await listDirectory(root));
  return { files, skipped };
}

function createFileLimitError(): DeskError {
  const limit = formatCount(MANIFEST_LIMITS.files);
  const message = `The directory has more than ${limit} files to list. Choose a smaller directory, or add to its .gitignore.`;
  return new DeskError('too_large', message);
}
