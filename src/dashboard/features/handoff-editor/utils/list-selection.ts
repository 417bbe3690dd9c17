import {
  IGNORED_REASON,
  listDirectory,
  type ListedEntry,
} from '#/core/manifests/directory-listing.ts';
import { getPathIssue, getUnsafePathIssue } from '#/core/manifests/paths.ts';
import { MAX_SNAPSHOT_FILES } from '#/core/snapshots/snapshot.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import {
  toDirectory,
  type FileSelection,
  type SelectedFile,
} from '#/dashboard/features/manifests/utils/file-selection.ts';

export interface SkippedPath {
  path: string;
  reason: string;
}

interface SelectionListing {
  files: Map<string, SelectedFile>;
  skipped: SkippedPath[];
}

/** Lists the files to store without opening them, and stops as soon as there are too many. */
export async function listSelection(
  selection: FileSelection,
  signal: AbortSignal,
): Promise<SelectionListing> {
  const listing: SelectionListing = { files: new Map(), skipped: [] };

  async function addEntries(entries: ListedEntry<SelectedFile>[], isExplicit = false) {
    signal.throwIfAborted();
    for (const listed of entries) {
      const { entry, path, listChildren } = listed;
      const reason = getSkipReason(listed, isExplicit);
      if (reason) listing.skipped.push({ path, reason });
      else if (listChildren) await addEntries(await listChildren());
      else if ('file' in entry) listing.files.set(path, entry.file);
      if (listing.files.size > MAX_SNAPSHOT_FILES) throw createFileCountError(selection);
    }
  }

  await addEntries(await listDirectory(toDirectory(() => selection.entries)), true);
  return listing;
}

/** Unlike a manifest, a snapshot takes any extension, and an ignored file that was selected. */
function getSkipReason(listed: ListedEntry<SelectedFile>, isExplicit: boolean): string | undefined {
  const { entry, path } = listed;
  const reason = listed.getSkipReason();
  const isManifestRule = reason === getPathIssue(path) || (isExplicit && reason === IGNORED_REASON);
  return 'file' in entry && isManifestRule ? getUnsafePathIssue(path) : reason;
}

function createFileCountError({ entries, label }: FileSelection): DeskError {
  const name = entries.length === 1 ? label : `The selection of ${label}`;
  const limit = formatCount(MAX_SNAPSHOT_FILES);
  const message = `${name} has more than ${limit} files, the limit of a snapshot. Choose fewer files or a subdirectory.`;
  return new DeskError('too_large', message);
}
