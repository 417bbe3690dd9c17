import type { CommitSummary } from '#/core/snapshots/snapshot.ts';
import { runGit, runGitLines, toLiteralPathspec } from '#/node/git.ts';
import type { Repository } from './repository.ts';

/** How far back `sync` looks for the commit that contains a snapshot's work. */
const MAX_COMMITS_PER_FILE = 200;

/** Where a recorded commit is, as seen from HEAD. `unknown` means that it was never fetched. */
export type Ancestry = 'ancestor' | 'descendant' | 'other' | 'unknown';

/** The branches whose tip this checkout can speak for. */
export interface CheckedOutBranches {
  names: string[];
  defaultName?: string;
}

/** Classifies any number of commits with three git processes. */
export async function readAncestry(
  { root, head }: Repository,
  commits: readonly string[],
): Promise<(commit: string) => Ancestry> {
  const input = `${commits.join('\n')}\n`;
  const [known, unreachable, descendants] = await Promise.all([
    runGitLines(root, 'rev-list', ['--ignore-missing', '--no-walk', '--stdin'], input),
    runGitLines(root, 'rev-list', ['--ignore-missing', '--stdin', `^${head}`], input),
    runGitLines(
      root,
      'rev-list',
      ['--ancestry-path', '--ignore-missing', '--stdin', `^${head}`],
      input,
    ),
  ]);
  const [knownSet, unreachableSet] = [new Set(known), new Set(unreachable)];
  const descendantSet = new Set(descendants);
  return (commit) => {
    if (!knownSet.has(commit)) return 'unknown';
    if (descendantSet.has(commit)) return 'descendant';
    return unreachableSet.has(commit) ? 'other' : 'ancestor';
  };
}

/** Whether `commit` is reachable from one of `tips`. */
async function isReachable(root: string, commit: string, tips: string[]): Promise<boolean> {
  const input = `${[commit, ...tips.map((tip) => `^${tip}`)].join('\n')}\n`;
  return (await runGit(root, 'rev-list', ['-1', '--ignore-missing', '--stdin'], input)) === '';
}

/** Whether `branch` contained `commit` in this clone before a rebase or an amend replaced it. */
export async function wasOnBranch(root: string, commit: string, branch: string): Promise<boolean> {
  const tips = await runGitLines(root, 'rev-list', [
    '--walk-reflogs',
    `refs/heads/${branch}`,
    '--',
  ]);
  return isReachable(root, commit, tips);
}

/** CI usually detaches HEAD, which then counts as each branch that points at the same commit. */
export async function readCheckedOutBranches({
  root,
  head,
  branch,
}: Repository): Promise<CheckedOutBranches> {
  const format = '--format=%(objectname) %(refname) %(symref)';
  const [lines, [configuredName]] = await Promise.all([
    runGitLines(root, 'for-each-ref', [format, 'refs/heads', 'refs/remotes/origin']),
    runGitLines(root, 'config', ['--get', 'init.defaultBranch']),
  ]);
  const shorten = (ref = ''): string => ref.replace(/^refs\/(?:heads|remotes\/origin)\//, '');
  const refs = lines.map((line) => {
    const [commit, name, target] = line.split(' ');
    return { commit, name: shorten(name), target: shorten(target) };
  });
  const candidates = [
    refs.find(({ name }) => name === 'HEAD')?.target,
    'main',
    'master',
    configuredName,
  ];
  return {
    names: branch ? [branch] : refs.filter(({ commit }) => commit === head).map(({ name }) => name),
    defaultName: candidates.find((candidate) => refs.some(({ name }) => name === candidate)),
  };
}

export interface FileCommit extends Omit<CommitSummary, 'paths'> {
  committedAt: string;
}

/** Returns the commits of HEAD that descend from `commit`. */
export async function listDescendants(
  { root, head }: Repository,
  commit: string,
): Promise<Set<string>> {
  return new Set(
    await runGitLines(root, 'rev-list', ['--ancestry-path', head, `^${commit}`, '--']),
  );
}

/** Returns the commits of HEAD that changed `path` and that `since` lacks, newest first. */
export async function listFileCommits(
  { root, head }: Repository,
  path: string,
  since?: string,
): Promise<FileCommit[]> {
  const lines = await runGitLines(root, 'rev-list', [
    `--max-count=${MAX_COMMITS_PER_FILE}`,
    '--topo-order',
    // By default, git omits a merged branch whose version of `path` the merge discarded.
    '--full-history',
    '--simplify-merges',
    '--ignore-missing',
    '--no-commit-header',
    '--format=%H%x00%cI%x00%an%x00%s',
    head,
    ...(since ? [`^${since}`] : []),
    '--',
    toLiteralPathspec(path),
  ]);
  return lines.map((line) => {
    const [commit = '', committedAt = '', author = '', subject = ''] = line.split('\0');
    return { commit, committedAt, author, subject };
  });
}
