import { parseCheckLog, type SnapshotCheck } from '#/core/snapshots/check-log.ts';
import { isCheckLogKey } from '#/core/snapshots/keys.ts';
import { abbreviateCommit, parseSnapshot } from '#/core/snapshots/snapshot.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { findChangedFiles } from './compare-files.ts';

const MAX_SUBJECT_LENGTH = 200;

interface SnapshotChangeSummary {
  verb: string;
  /** Replaces the record's key after `verb`. */
  subject?: string;
  detail: string;
}

/** Describes a revision of a snapshot or of a check log. Returns undefined for any other record. */
export function summarizeSnapshotChange(
  key: string,
  before: unknown,
  after: unknown,
): SnapshotChangeSummary | undefined {
  if (isCheckLogKey(key)) return summarizeChecks(findNewChecks(before, after));
  const snapshot = parseSnapshot({ key, value: after });
  if (!snapshot) return undefined;
  if (before === undefined) {
    return { verb: 'saved', detail: `Saved ${pluralize(snapshot.files.length, 'file')}` };
  }
  const previous = parseSnapshot({ key, value: before });
  if (!previous) return undefined;

  const fileCount = findChangedFiles(previous.files, snapshot.files).length;
  const changed = `${pluralize(fileCount, 'file')} changed`;
  const [newest, ...others] = snapshot.commits ?? [];
  if (!newest) return { verb: 'revised', detail: changed };
  const cause =
    others.length > 0
      ? pluralize(others.length + 1, 'commit')
      : `${abbreviateCommit(newest.commit)}: ${newest.subject.slice(0, MAX_SUBJECT_LENGTH)}`;
  return { verb: 'revised', detail: `${changed} in ${cause}` };
}

/** Returns the checks that the log `after` has and the log `before` does not. */
export function findNewChecks(before: unknown, after: unknown): SnapshotCheck[] {
  const formatId = ({ key, revision, commit }: SnapshotCheck): string =>
    `${key} ${revision} ${commit}`;
  const known = new Set(parseCheckLog(before).checks.map(formatId));
  return parseCheckLog(after).checks.filter((check) => !known.has(formatId(check)));
}

function summarizeChecks(checks: SnapshotCheck[]): SnapshotChangeSummary | undefined {
  const newest = checks.at(-1);
  if (!newest) return undefined;
  return {
    verb: 'checked',
    subject: pluralize(checks.length, 'snapshot'),
    detail: `Watched lines match ${abbreviateCommit(newest.commit)}`,
  };
}
