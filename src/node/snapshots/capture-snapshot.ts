import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { getUnsafePathIssue } from '#/core/manifests/paths.ts';
import {
  createSnapshotFile,
  fitSnapshot,
  type FileContent,
} from '#/core/snapshots/file-content.ts';
import { describeChange, getHunkRanges, splitLines } from '#/core/snapshots/line-edits.ts';
import {
  SNAPSHOT_SCHEMA,
  type Snapshot,
  type SnapshotFile,
  type Watch,
} from '#/core/snapshots/snapshot.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { openDirectory } from '#/node/disk-directory.ts';
import { runGitLines } from '#/node/git.ts';
import { readCommittedFiles, readWorkingFile } from './read-content.ts';
import { findRepositoryRoot, openRepository, type Repository } from './repository.ts';
import { selectFiles, type SelectedFile } from './select-files.ts';
import { matchesWatch, watchFile, watchLines } from './watch.ts';

export interface CaptureOptions {
  directory: string;
  /** Files, directories and line ranges such as `src/retry.ts:40-72`. */
  paths: string[];
  /** Selects the files that differ from the merge base with this ref. */
  since?: string;
}

/** Reads a snapshot from the working tree. It writes nothing. */
export async function captureSnapshot({
  paths,
  since,
  ...options
}: CaptureOptions): Promise<Snapshot> {
  if (paths.length === 0 && since === undefined) {
    throw new DeskError('invalid_request', 'Name at least one path, or a ref in since.');
  }
  const directory = openDirectory(options.directory).path;
  const repository = await openRepository(directory);
  const repositoryRoot = findRepositoryRoot(directory);
  const root = repositoryRoot ?? directory;
  const base = since === undefined ? undefined : await findMergeBase(repository, since);
  const scope = { directory, root, isRepository: repositoryRoot !== undefined };
  const selected = await selectFiles(scope, paths, base?.commit);

  const readable = selected.filter(({ path }) => !getUnsafePathIssue(path));
  const getCommitted = await readCommittedFiles(root, [
    ...(repository ? readable.map(({ path }) => ({ commit: repository.head, path })) : []),
    ...(base ? readable.map((file) => ({ commit: base.commit, path: getBasePath(file) })) : []),
  ]);

  const files: SnapshotFile[] = [];
  let uncommitted = false;
  for (const file of selected) {
    const { path } = file;
    const omitted = getExclusionReason(root, file);
    const content = omitted ? undefined : await readWorkingFile(root, path);
    if (omitted) files.push({ path, omitted });
    // A tracked file that was deleted is part of a change, but not of a directory's contents.
    if (omitted || (!content && !file.change)) continue;
    const isWatched = repository !== undefined && file.isWatched;
    const baseContent = base && getCommitted(base.commit, getBasePath(file));
    files.push(captureFile({ ...file, isWatched }, content, baseContent));
    if (isWatched) {
      uncommitted ||= !matchesWatch(watchFile(content), getCommitted(repository.head, path));
    }
  }
  if (files.length === 0) {
    const reason = base
      ? `Nothing differs from ${base.ref}`
      : `There is no file in ${paths.join(', ')}`;
    throw new DeskError('invalid_request', `${reason}, so there is nothing to save.`);
  }

  return fitSnapshot({
    schema: SNAPSHOT_SCHEMA,
    repository: repository && {
      ...repository.identity,
      branch: repository.branch,
      commit: repository.head,
      committed_at: repository.committedAt,
      uncommitted,
      base,
    },
    files,
  });
}

function getBasePath({ path, change }: SelectedFile): string {
  return change?.old_path ?? path;
}

async function findMergeBase(
  repository: Repository | undefined,
  ref: string,
): Promise<{ ref: string; commit: string }> {
  const refuse = (reason: string): never => {
    throw new DeskError('invalid_request', `since: ${reason}`);
  };
  if (!repository)
    return refuse(`${ref} cannot be resolved outside a git repository with a commit.`);
  const { root, head, isShallow } = repository;
  const verifyArgs = ['--verify', '--quiet', '--end-of-options', `${ref}^{commit}`];
  const [target] = await runGitLines(root, 'rev-parse', verifyArgs).catch(() => []);
  if (!target) return refuse(`${ref} is not a branch, tag or commit of this repository.`);
  const [commit] = await runGitLines(root, 'merge-base', [target, head]);
  if (commit) return { ref, commit };
  return refuse(`${ref} shares no commit with HEAD${isShallow ? ' in this shallow clone' : ''}.`);
}

/** Returns why a file that a directory or a change includes must not be read. */
function getExclusionReason(root: string, { path, change }: SelectedFile): string | undefined {
  const issue =
    getUnsafePathIssue(path) ?? (change?.old_path && getUnsafePathIssue(change.old_path));
  if (issue) return issue;
  const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
  if (!stats || stats.isFile()) return undefined;
  if (stats.isSymbolicLink()) return 'It is a symbolic link.';
  if (!stats.isDirectory()) return 'It is not a regular file.';
  return change?.status === 'deleted' ? undefined : 'It is a submodule or a nested repository.';
}

function captureFile(
  { path, ranges, change: status, isWatched }: SelectedFile,
  content: FileContent | undefined,
  baseContent: FileContent | undefined,
): SnapshotFile {
  const lines = content?.text === undefined ? undefined : splitLines(content.text);
  for (const { end, argument } of ranges ?? []) {
    if (lines && end <= lines.length) continue;
    const reason = lines ? `has only ${pluralize(lines.length, 'line')}` : 'is not a text file';
    throw new DeskError('invalid_request', `${argument}: The file ${reason}.`);
  }

  const isText = [content, baseContent].every((side) => !side || side.text !== undefined);
  const change = status && {
    ...status,
    ...(isText
      ? describeChange(splitLines(baseContent?.text ?? ''), lines ?? [])
      : { added_lines: 0, removed_lines: 0 }),
  };
  const watchedRanges =
    change && 'edits' in change && lines?.length
      ? getHunkRanges(change.edits, lines.length)
      : ranges;
  const watch: Watch = watchedRanges ? watchLines(content, watchedRanges) : watchFile(content);
  return createSnapshotFile({ path, change, watch: isWatched ? watch : undefined }, content);
}
