import { maskCredentials } from '#/core/credentials/credentials.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import {
  GIT_DATA_REASON,
  IGNORED_REASON,
  listDirectory,
  type ListedEntry,
} from './directory-listing.ts';
import type { Directory, Skipped } from './directory.ts';
import { listParentDirectories } from './paths.ts';

/** The paths in a directory that a manifest does not name, and that verification did not read. */
export interface UncoveredPaths {
  count: number;
  /** The first `MAX_REPORTED_PATHS`, with ignored paths last. */
  paths: Skipped[];
}

const MAX_REPORTED_PATHS = 50;
/** Beyond this many unlisted entries, an unlisted directory is reported as one path. */
const MAX_VISITED_ENTRIES = 1000;
const UNLISTED_REASON = 'It is not in the manifest.';

/** Returns undefined if `manifestPaths` covers every file under `root`. Never throws. */
export async function findUncoveredPaths<File>(
  root: Directory<File>,
  manifestPaths: string[],
): Promise<UncoveredPaths | undefined> {
  const coveredPaths = new Set(manifestPaths);
  const parentDirectories = new Set(manifestPaths.flatMap(listParentDirectories));
  const uncovered: Skipped[] = [];
  let visitedCount = 0;

  async function visitDirectory(
    directoryPath: string,
    listEntries: () => Promise<ListedEntry<File>[]>,
  ): Promise<void> {
    const entries = await listEntries().catch((error: unknown) => {
      uncovered.push({ path: directoryPath, reason: toDeskError(error).message });
      return [];
    });
    for (const { path, getSkipReason, listChildren } of entries) {
      // `delete` matches once, so a second Unicode form of a covered name is reported.
      if (coveredPaths.delete(path)) continue;
      const skipReason = getSkipReason();
      if (skipReason === GIT_DATA_REASON) continue;
      const shouldDescend =
        parentDirectories.has(path) || (!skipReason && ++visitedCount <= MAX_VISITED_ENTRIES);
      if (listChildren && shouldDescend) await visitDirectory(path, listChildren);
      else uncovered.push({ path, reason: skipReason ?? UNLISTED_REASON });
    }
  }

  await visitDirectory('./', () => listDirectory(root));
  if (uncovered.length === 0) return undefined;
  uncovered.sort(
    (a, b) => Number(a.reason === IGNORED_REASON) - Number(b.reason === IGNORED_REASON),
  );
  const paths = maskCredentials(uncovered.slice(0, MAX_REPORTED_PATHS));
  return { count: uncovered.length, paths };
}
