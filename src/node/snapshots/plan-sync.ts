import { maskCredentials } from '#/core/credentials/credentials.ts';
import { fitSnapshot } from '#/core/snapshots/file-content.ts';
import {
  abbreviateCommit,
  getWatchedFiles,
  type CommitSummary,
  type Snapshot,
  type SnapshotFile,
  type SnapshotRepository,
} from '#/core/snapshots/snapshot.ts';
import { hasAnyFile, MISSING_OBJECT_REASON, runGitLines } from '#/node/git.ts';
import { wasOnBranch, type Ancestry, type CheckedOutBranches } from './commit-graph.ts';
import {
  findProvenVersions,
  readFileHistory,
  type FileHistory,
  type Lineage,
} from './file-history.ts';
import { readCommittedFiles, type CommittedFiles } from './read-content.ts';
import type { Repository } from './repository.ts';
import { reviseFile } from './revise-file.ts';
import { matchesWatch } from './watch.ts';

const MAX_PREVIOUS_COMMITS = 50;
const MAX_NAMED_COMMITS = 20;
const MAX_SUBJECT_LENGTH = 200;

/** What is read once for all snapshots of a run. */
export interface SyncContext {
  repository: Repository;
  branches: CheckedOutBranches;
  getAncestry: (commit: string) => Ancestry;
  /** Contains the snapshot's watched paths at HEAD. */
  getCommitted: CommittedFiles;
}

export type SyncPlan =
  | { action: 'confirm' }
  | { action: 'skip'; reason: string }
  | { action: 'revise'; snapshot: Snapshot };

/**
 * Decides what `sync` does with one snapshot. It moves only forward: a file is revised only if its
 * watched passages were once in this checkout's history and a later commit changed them.
 */
export async function planSync(
  context: SyncContext,
  snapshot: Snapshot,
  recorded: SnapshotRepository,
): Promise<SyncPlan> {
  const { repository, branches, getCommitted } = context;
  const reason = getSkipReason(context, recorded);
  if (reason) return { action: 'skip', reason };

  const changed = getWatchedFiles(snapshot).filter(
    ({ path, watch }) => !matchesWatch(watch, getCommitted(repository.head, path)),
  );
  if (changed.length === 0) return { action: 'confirm' };
  // Some versions of git report content that was never fetched like a deleted file.
  const unread = changed
    .map(({ path }) => path)
    .filter((path) => !getCommitted(repository.head, path));
  if (await hasAnyFile(repository.root, repository.head, unread)) {
    return { action: 'skip', reason: MISSING_OBJECT_REASON };
  }

  const isOwnBranch = recorded.branch === null || branches.names.includes(recorded.branch);
  const lineage = await readLineage(context, snapshot, recorded, isOwnBranch);
  const { isContinuation } = lineage;
  const descendantCache = new Map<string, Promise<Set<string>>>();
  const histories = await Array.fromAsync(changed, (file) =>
    readFileHistory(repository, file, recorded, lineage, descendantCache),
  );

  const { committed = [], absent = [] } = Object.groupBy(histories, ({ wasCommitted }) =>
    wasCommitted ? 'committed' : 'absent',
  );
  // On its own branch, one uncommitted file must not hide a commit that changed another.
  if (absent.length === 0 || (committed.length > 0 && isOwnBranch && isContinuation)) {
    const branch = isOwnBranch ? recorded.branch : (branches.defaultName ?? null);
    const next = { ...recorded, branch, uncommitted: absent.length > 0 };
    return { action: 'revise', snapshot: await reviseSnapshot(context, snapshot, next, committed) };
  }
  const paths = absent.map(({ file }) => file.path).join(', ');
  return {
    action: 'skip',
    reason:
      isOwnBranch && isContinuation
        ? `Its work is still uncommitted: no commit has the watched lines of ${paths}.`
        : `Its work is not merged into this checkout: no commit here has the watched lines of ${paths}.`,
  };
}

async function readLineage(
  { repository, getAncestry }: SyncContext,
  snapshot: Snapshot,
  recorded: SnapshotRepository,
  isOwnBranch: boolean,
): Promise<Lineage> {
  const { root, head, branch } = repository;
  const ancestry = getAncestry(recorded.commit);
  if (ancestry === 'unknown') return { isContinuation: false, acceptsInherited: true };
  const isContinuation =
    ancestry === 'ancestor' ||
    (branch !== null && isOwnBranch && (await wasOnBranch(root, recorded.commit, branch)));
  const [mergeBase] = isContinuation
    ? []
    : await runGitLines(root, 'merge-base', [recorded.commit, head]);
  if (!mergeBase) return { isContinuation, acceptsInherited: false };

  // If every passage predates the branch, finding them here does not show that it was merged.
  const files = getWatchedFiles(snapshot);
  const getCommitted = await readCommittedFiles(
    root,
    files.map(({ path }) => ({ commit: mergeBase, path })),
  );
  const hasWork = files.some(
    ({ path, watch }) => !matchesWatch(watch, getCommitted(mergeBase, path)),
  );
  return { isContinuation, acceptsInherited: hasWork, mergeBase };
}

function getSkipReason(
  { repository, branches, getAncestry }: SyncContext,
  recorded: SnapshotRepository,
): string | undefined {
  const { head, committedAt, isShallow } = repository;
  if (isShallow) return 'This clone is shallow. Run git fetch --unshallow.';

  const ancestry = getAncestry(recorded.commit);
  const isOlder =
    ancestry !== 'ancestor' &&
    (recorded.previous_commits?.includes(head) ||
      Date.parse(committedAt) < Date.parse(recorded.committed_at) ||
      ancestry === 'descendant');
  if (isOlder) {
    return `This checkout is older than the snapshot's commit ${abbreviateCommit(recorded.commit)}.`;
  }

  const followed = [...new Set([recorded.branch, branches.defaultName])].filter(Boolean);
  const isFollowed =
    branches.names.some((name) => followed.includes(name)) ||
    (recorded.branch === null && ancestry === 'ancestor');
  if (isFollowed) return undefined;
  const current = repository.branch ? `on ${repository.branch}` : 'a detached HEAD';
  return `It follows ${followed.join(' and ') || 'its own commit'}, and this checkout is ${current}.`;
}

async function reviseSnapshot(
  { repository, getCommitted }: SyncContext,
  snapshot: Snapshot,
  recorded: SnapshotRepository,
  histories: FileHistory[],
): Promise<Snapshot> {
  const revised = new Map<string, SnapshotFile>();
  const commits = new Map<string, CommitSummary>();
  const proven = await findProvenVersions(
    repository,
    histories.map(({ file }) => file),
    recorded,
  );
  for (const history of histories) {
    const { path } = history.file;
    const versions = proven.get(history.file) ?? [];
    const file = reviseFile(history.file, getCommitted(repository.head, path), versions);
    revised.set(path, file);
    // Authors and subjects are repository content too, so they need the same proof as the file.
    if (versions.length === 0) continue;
    for (const { commit, author, subject } of history.commits) {
      const summary = { commit, author, subject: subject.slice(0, MAX_SUBJECT_LENGTH), paths: [] };
      commits.getOrInsert(commit, summary).paths.push(path);
    }
  }
  return fitSnapshot({
    ...snapshot,
    repository: {
      ...recorded,
      commit: repository.head,
      committed_at: repository.committedAt,
      previous_commits: [...(recorded.previous_commits ?? []), recorded.commit].slice(
        -MAX_PREVIOUS_COMMITS,
      ),
    },
    files: snapshot.files.map((file) => revised.get(file.path) ?? file),
    commits: maskCredentials([...commits.values()].slice(0, MAX_NAMED_COMMITS)),
  });
}
