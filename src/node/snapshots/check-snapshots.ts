import type { Pin } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import {
  readPinnedSnapshots,
  readSnapshots,
  type StoredSnapshot,
} from '#/core/snapshots/read-snapshots.ts';
import { getWatchedFiles, type Snapshot } from '#/core/snapshots/snapshot.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { openDirectory } from '#/node/disk-directory.ts';
import { listSparseFiles } from '#/node/git.ts';
import { readWorkingFile } from './read-content.ts';
import { isSameRepository, openRepository, type Repository } from './repository.ts';
import { matchesWatch } from './watch.ts';

export interface SnapshotStatus extends Pin {
  /** The paths whose watched passages differ from the working tree. */
  changed: string[];
}

/** Compares `keys`, or else this repository's pinned snapshots, with the working tree. */
export async function checkSnapshots(
  workspace: Workspace,
  keys: string[],
  directory: string,
): Promise<SnapshotStatus[]> {
  const repository = await requireRepository(directory);
  const stored = await (keys.length > 0
    ? readSnapshots(workspace, keys)
    : readPinnedSnapshots(workspace));
  for (const key of keys) {
    const found = stored.find((candidate) => candidate.key === key);
    if (!found) throw new DeskError('not_found', `${key} does not exist or is not a snapshot.`);
    if (found.snapshot.repository && !belongsTo(repository, found)) {
      throw new DeskError('invalid_request', `${key} was saved from another repository.`);
    }
  }
  const checked = stored.filter((entry) => keys.length > 0 || belongsTo(repository, entry));
  return Array.fromAsync(checked, async ({ key, revision, snapshot }) => ({
    key,
    revision,
    changed: snapshot.repository ? await findChangedPaths(repository.root, snapshot) : [],
  }));
}

export async function requireRepository(directory: string): Promise<Repository> {
  const repository = await openRepository(openDirectory(directory).path);
  if (repository) return repository;
  throw new DeskError('invalid_request', `${directory} is not in a git repository with a commit.`);
}

export function belongsTo(repository: Repository, { snapshot }: StoredSnapshot): boolean {
  return snapshot.repository !== undefined && isSameRepository(repository, snapshot.repository);
}

export async function findChangedPaths(root: string, snapshot: Snapshot): Promise<string[]> {
  const changed: string[] = [];
  const missingPaths: string[] = [];
  for (const file of getWatchedFiles(snapshot)) {
    const content = await readWorkingFile(root, file.path);
    if (matchesWatch(file.watch, content)) continue;
    changed.push(file.path);
    if (!content) missingPaths.push(file.path);
  }
  // A file outside a sparse checkout was not deleted, and this working tree says nothing about it.
  const sparsePaths = new Set(await listSparseFiles(root, missingPaths));
  return changed.filter((path) => !sparsePaths.has(path));
}
