import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { getUnsafePathIssue } from '#/core/manifests/paths.ts';
import type { LineRange } from '#/core/snapshots/line-edits.ts';
import { MAX_SNAPSHOT_FILES, type SnapshotFile } from '#/core/snapshots/snapshot.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { isInside } from '#/node/disk-directory.ts';
import { isDirectoryIgnored, listChangedFiles, listUnignoredFiles } from '#/node/git.ts';
import { findRepositoryRoot } from './repository.ts';

export interface SelectedFile {
  /** Relative to `FileScope.root`, with `/` separators. */
  path: string;
  /** The lines that were asked for. Absent for a whole file. */
  ranges?: (LineRange & { argument: string })[];
  change?: Pick<NonNullable<SnapshotFile['change']>, 'status' | 'old_path'>;
  /** False for a file that git ignores, and outside a repository. */
  isWatched: boolean;
}

export interface FileScope {
  /** The real path of the directory that arguments are relative to, and must stay inside. */
  directory: string;
  /** The repository's root, or else `directory`. */
  root: string;
  /** Also true before the first commit, when git already has ignore rules. */
  isRepository: boolean;
}

interface PathArgument {
  path: string;
  range?: LineRange & { argument: string };
  kind: 'file' | 'directory' | 'missing';
}

/** Expands `args` into files. With `baseCommit`, selects the changed files that `args` cover. */
export async function selectFiles(
  scope: FileScope,
  args: readonly string[],
  baseCommit?: string,
): Promise<SelectedFile[]> {
  const parsed = (args.length > 0 ? args : ['.']).map((argument) => parseArgument(scope, argument));
  const { root, isRepository } = scope;
  const pathspecs = parsed.map(({ path }) => path || '.');
  const unignored = isRepository ? await listUnignoredFiles(root, pathspecs) : [];
  const changed = baseCommit ? await listChangedFiles(root, baseCommit, pathspecs) : undefined;

  const files = new Map<string, SelectedFile>();
  function addFile(file: SelectedFile): void {
    const previous = files.get(file.path);
    const ranges = previous ? previous.ranges && file.ranges?.concat(previous.ranges) : file.ranges;
    files.set(file.path, { ...file, ranges });
    if (files.size <= MAX_SNAPSHOT_FILES) return;
    const message = `A snapshot holds at most ${formatCount(MAX_SNAPSHOT_FILES)} files, and ${args.join(', ') || 'the change'} has more. Name fewer paths.`;
    throw new DeskError('too_large', message);
  }

  for (const { path, ...change } of changed ?? []) addFile({ path, change, isWatched: true });
  for (const { path, range, kind } of parsed) {
    const covers = (other: string): boolean => !path || `${other}/`.startsWith(`${path}/`);
    const listed = unignored.filter(covers);
    if (range && changed) {
      throw new DeskError(
        'invalid_request',
        `${range.argument}: a line range cannot be combined with since.`,
      );
    }
    if (kind === 'missing') {
      if (changed?.some((file) => covers(file.path))) continue;
      throw new DeskError('unreadable_file', `${path} does not exist.`);
    }
    if (listed.length === 0) {
      // Naming an ignored path overrides that rule, but not the rules for a directory's contents.
      const isContentIgnored =
        isRepository &&
        kind === 'directory' &&
        !(path && (await isDirectoryIgnored(root, `./${path}`)));
      if (isContentIgnored) continue;
      const paths = kind === 'file' ? [path] : walkDirectory(root, path);
      for (const path of paths) addFile({ path, ranges: range && [range], isWatched: false });
    } else if (!changed) {
      for (const path of listed) addFile({ path, ranges: range && [range], isWatched: true });
    }
  }
  return [...files.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
}

function parseArgument(scope: FileScope, argument: string): PathArgument {
  const match = existsSync(resolve(scope.directory, argument))
    ? null
    : /^(.+):(\d+)(?:-(\d+))?$/.exec(argument);
  const [, name = argument, first, last = first] = match ?? [];
  const range = match ? { start: Number(first) - 1, end: Number(last), argument } : undefined;
  const refuse = (reason: string): never => {
    throw new DeskError('invalid_request', `${argument}: ${reason}`);
  };
  if (range && (range.start < 0 || range.end <= range.start)) {
    refuse('A line range starts at 1 or later, and does not end before it starts.');
  }

  const givenPath = resolve(scope.directory, name);
  const exists = existsSync(givenPath);
  const realPath = exists ? realpathSync(givenPath) : givenPath;
  if (!isInside(scope.directory, realPath)) {
    const isLink = isInside(scope.directory, givenPath);
    refuse(isLink ? 'A symbolic link leads out of the directory.' : 'It is outside the directory.');
  }
  const path = relative(scope.root, realPath).split(sep).join('/');
  const issue = path && getUnsafePathIssue(path);
  if (issue) refuse(issue);
  if (!exists) return { path, kind: 'missing' };

  const kind = statSync(realPath).isDirectory() ? 'directory' : 'file';
  if (range && kind === 'directory') refuse('A directory has no lines.');
  const owner = findRepositoryRoot(kind === 'file' ? dirname(realPath) : realPath);
  if (scope.isRepository && owner && owner !== scope.root) {
    refuse(
      `It belongs to the nested repository ${relative(scope.directory, owner)}. Save a snapshot from there.`,
    );
  }
  return { path, range, kind };
}

/** Lazy, so that a huge directory is refused as soon as it passes the file limit. */
function* walkDirectory(root: string, path: string): Generator<string> {
  for (const entry of readdirSync(join(root, path), { withFileTypes: true })) {
    const child = path ? `${path}/${entry.name}` : entry.name;
    if (!entry.isDirectory()) yield child;
    else if (entry.name !== '.git') yield* walkDirectory(root, child);
  }
}
