import { describeChange, splitLines } from '#/core/snapshots/line-edits.ts';
import { SNAPSHOT_SCHEMA, type Snapshot, type SnapshotFile } from '#/core/snapshots/snapshot.ts';

export const buildCommitId = (prefix: string) => prefix.padEnd(40, '0');

/** A snapshot of `files` on the branch `retry`, at the commit `abc1234`. */
export function buildSnapshot(files: SnapshotFile[], changes: Partial<Snapshot> = {}): Snapshot {
  const repository = {
    root_commit: buildCommitId('1'),
    branch: 'retry',
    commit: buildCommitId('abc1234'),
    committed_at: '2026-01-01T00:00:00Z',
    uncommitted: false,
  };
  return { schema: SNAPSHOT_SCHEMA, repository, files, ...changes };
}

/** A file that is watched as a whole, with its difference from `base` if that is given. */
export function buildSnapshotFile(path: string, text: string, base?: string): SnapshotFile {
  const file = { path, text, watch: { kind: 'file' as const, sha256: '0'.repeat(64) } };
  if (base === undefined) return file;
  const change = describeChange(splitLines(base), splitLines(text));
  return { ...file, change: { status: 'modified', ...change } };
}
