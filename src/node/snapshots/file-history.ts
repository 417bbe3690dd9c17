import type { FileContent } from '#/core/snapshots/file-content.ts';
import type { SnapshotRepository, WatchedFile } from '#/core/snapshots/snapshot.ts';
import { listDescendants, listFileCommits, type FileCommit } from './commit-graph.ts';
import { readCommittedFiles } from './read-content.ts';
import type { Repository } from './repository.ts';
import { isProven, reviseWatch } from './revise-file.ts';
import { matchesWatch } from './watch.ts';

/** Limits how many versions of one file are in memory while searching for a proof. */
const PROOF_BATCH_SIZE = 20;

export interface FileHistory {
  file: WatchedFile;
  /** Whether the watched passages were in HEAD's history, so that their absence is a later change. */
  wasCommitted: boolean;
  /** The commits that changed the passages, newest first. */
  commits: FileCommit[];
}

/** How HEAD relates to the recorded commit. */
export interface Lineage {
  /** Whether HEAD descends from the recorded commit, or replaced it on the same branch. */
  isContinuation: boolean;
  /** Whether passages count that HEAD's branch had already, before any commit of the work. */
  acceptsInherited: boolean;
  /** The merge base of HEAD and the recorded commit, if that was fetched. */
  mergeBase?: string;
}

/** Finds the last commit of HEAD that had the watched passages, and the commits that changed them. */
export async function readFileHistory(
  repository: Repository,
  file: WatchedFile,
  recorded: SnapshotRepository,
  { isContinuation, acceptsInherited, mergeBase }: Lineage,
  descendantCache: Map<string, Promise<Set<string>>>,
): Promise<FileHistory> {
  const { path, watch } = file;
  const listed = await listFileCommits(repository, path, recorded.commit);
  // A rebase or a squash gives the work new commits, which are never older than the recorded one.
  const later = listed.filter(
    ({ committedAt }) =>
      isContinuation || Date.parse(committedAt) >= Date.parse(recorded.committed_at),
  );
  // After a squash, no new commit contains a file that the work cites without changing it.
  const oldest = later.at(-1);
  const inherited = acceptsInherited && (mergeBase ?? (oldest && `${oldest.commit}^`));
  const start = isContinuation ? recorded.commit : inherited;
  const commitIds = [...later.map(({ commit }) => commit), ...(start ? [start] : [])];
  const getCommitted = await readCommittedFiles(
    repository.root,
    commitIds.map((commit) => ({ commit, path })),
  );

  const lastMatch = commitIds.find((commit) => matchesWatch(watch, getCommitted(commit, path)));
  if (!lastMatch) return { file, wasCommitted: false, commits: [] };
  // A commit on a parallel branch lacks the passages without having changed them.
  const descendants = await descendantCache.getOrInsertComputed(lastMatch, () =>
    listDescendants(repository, lastMatch),
  );
  const isReplaced = lastMatch === recorded.commit && descendants.size === 0;
  const candidates = later.filter(({ commit }) => isReplaced || descendants.has(commit));
  const commits = findChangingCommits(file, candidates, (commit) => getCommitted(commit, path));
  return { file, wasCommitted: true, commits };
}

/** Follows the passages through `commits`, and drops those that changed only other lines. */
function findChangingCommits(
  file: WatchedFile,
  commits: FileCommit[],
  getContent: (commit: string) => FileContent | undefined,
): FileCommit[] {
  let tracked = file;
  return commits
    .toReversed()
    .filter(({ commit }) => {
      const content = getContent(commit);
      if (matchesWatch(tracked.watch, content)) return false;
      tracked = { ...tracked, watch: reviseWatch(tracked, content), text: content?.text };
      return true;
    })
    .reverse();
}

/**
 * Maps each of `files` that holds a committed version to versions that include it. The other files
 * have no entry.
 */
export async function findProvenVersions(
  repository: Repository,
  files: WatchedFile[],
  { commit, base, previous_commits = [] }: SnapshotRepository,
): Promise<Map<WatchedFile, FileContent[]>> {
  const proven = new Map<WatchedFile, FileContent[]>();
  async function searchCommits(commits: string[], files: WatchedFile[]): Promise<void> {
    const requests = files.flatMap(({ path }) => commits.map((commit) => ({ commit, path })));
    const getCommitted = await readCommittedFiles(repository.root, requests);
    for (const file of files) {
      const versions = commits.flatMap((commit) => getCommitted(commit, file.path) ?? []);
      if (isProven(file, versions)) proven.set(file, versions);
    }
  }

  await searchCommits([commit, ...(base ? [base.commit] : [])], files);
  // A stored text can predate the recorded commit, which moves when any other file is revised.
  for (const file of files.filter((file) => !proven.has(file))) {
    const history = await listFileCommits(repository, file.path);
    const remaining = [...history.map(({ commit }) => commit), ...previous_commits];
    while (remaining.length > 0 && !proven.has(file)) {
      await searchCommits(remaining.splice(0, PROOF_BATCH_SIZE), [file]);
    }
  }
  return proven;
}
