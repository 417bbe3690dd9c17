import { hash } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { SnapshotRepository } from '#/core/snapshots/snapshot.ts';
import { runGit, runGitLines } from '#/node/git.ts';
import { listRepositoryAncestors } from '#/node/ignore-rules.ts';

/** A git working tree that has at least one commit. */
export interface Repository {
  root: string;
  head: string;
  /** The ISO 8601 committer date of `head`. */
  committedAt: string;
  /** Null on a detached HEAD. */
  branch: string | null;
  isShallow: boolean;
  identity: Pick<SnapshotRepository, 'root_commit' | 'remote_hash'>;
}

/** Returns the root of the working tree that contains `directory`, without running git. */
export function findRepositoryRoot(directory: string): string | undefined {
  return listRepositoryAncestors(realpathSync(directory))[0];
}

export async function readHead(root: string): Promise<string | undefined> {
  return (await runGitLines(root, 'rev-parse', ['--verify', '--quiet', 'HEAD']))[0];
}

/** Returns undefined outside a repository, and in one that has no commit yet. */
export async function openRepository(directory: string): Promise<Repository | undefined> {
  const root = findRepositoryRoot(directory);
  const head = root && (await readHead(root));
  if (!root || !head) return undefined;

  const [[shallow, ref], [committedAt = ''], [remoteUrl], rootCommit] = await Promise.all([
    runGitLines(root, 'rev-parse', [
      '--is-shallow-repository',
      '--symbolic-full-name',
      'HEAD',
      '--',
    ]),
    runGitLines(root, 'rev-list', ['-1', '--no-commit-header', '--format=%cI', head]),
    runGitLines(root, 'config', ['--get', 'remote.origin.url']),
    readRootCommit(root),
  ]);
  const isShallow = shallow === 'true';
  return {
    root,
    head,
    committedAt,
    branch: ref?.startsWith('refs/heads/') ? ref.slice('refs/heads/'.length) : null,
    isShallow,
    identity: {
      root_commit: isShallow ? await readOriginRootCommit(remoteUrl) : rootCommit,
      remote_hash: remoteUrl && hash('sha256', normalizeRemoteUrl(remoteUrl)),
    },
  };
}

/** Clones and worktrees share a root commit, and a shallow clone is recognized by its origin. */
export function isSameRepository(
  { identity, head }: Repository,
  recorded: SnapshotRepository,
): boolean {
  if (identity.root_commit && recorded.root_commit) {
    if (identity.root_commit === recorded.root_commit) return true;
  } else if (head === recorded.commit) {
    return true;
  }
  return identity.remote_hash !== undefined && identity.remote_hash === recorded.remote_hash;
}

/** Reduces the HTTPS and SSH forms of a remote to the same `host/path`, without credentials. */
export function normalizeRemoteUrl(url: string): string {
  return url
    .replace(/^[a-z+]+:\/\//i, '')
    .replace(/^[^/]*@/, '')
    .replace(/^([^/:]+):(?:\d+\/)?/, '$1/')
    .replace(/(?:\.git)?\/*$/, '')
    .toLowerCase();
}

async function readRootCommit(directory: string): Promise<string> {
  return (
    await runGit(directory, 'rev-list', ['--first-parent', '--max-parents=0', 'HEAD', '--'])
  ).trim();
}

/** A shallow clone lacks the root commit, but an origin on this machine can supply it. */
async function readOriginRootCommit(url = ''): Promise<string | undefined> {
  const path = url.startsWith('file:///') ? fileURLToPath(url) : url;
  return isAbsolute(path) ? readRootCommit(path).catch(() => undefined) : undefined;
}
