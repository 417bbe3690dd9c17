import { useMemo, type ReactNode } from 'react';
import { parseSnapshot, type Snapshot } from '#/core/snapshots/snapshot.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { DiffNote } from '#/dashboard/components/diff/diff-note.tsx';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import {
  MAX_REVISIONS_READ,
  useCommitsBetween,
  type RevisionRange,
} from '#/dashboard/features/snapshots/api/get-commits-between.ts';
import { findChangedFiles } from '#/dashboard/features/snapshots/utils/compare-files.ts';
import { CommitList } from './commit-list.tsx';
import { FileChange } from './file-change.tsx';
import { PagedList } from './paged-list.tsx';
import { RecordFrame } from './record-frame.tsx';
import { RepositorySummary } from './repository-summary.tsx';

/** With more changed files, all start closed, so that the first diff does not hide the others. */
const MAX_INITIALLY_OPEN = 3;

/** Credentials in `value` must already be masked. */
type MaskedRevision = { key: string; revision: number; value: unknown };

interface SnapshotDiffProps {
  before: MaskedRevision;
  after: MaskedRevision;
  /** Shown on request, and instead of the file list unless both revisions are snapshots. */
  jsonView: ReactNode;
}

/** Shows the files that differ between two revisions, after the commits that changed them. */
export function SnapshotDiff({ before, after, jsonView }: SnapshotDiffProps): ReactNode {
  const comparison = useMemo(() => {
    const [oldSnapshot, newSnapshot] = [parseSnapshot(before), parseSnapshot(after)];
    if (!oldSnapshot || !newSnapshot || isJsonEqual(before.value, after.value)) return undefined;
    const pairs = findChangedFiles(oldSnapshot.files, newSnapshot.files);
    // Parsing strips unknown fields.
    const hasUnknownFields = !isJsonEqual([oldSnapshot, newSnapshot], [before.value, after.value]);
    return { oldSnapshot, newSnapshot, pairs, hasUnknownFields };
  }, [before, after]);
  if (!comparison) return jsonView;

  const { oldSnapshot, newSnapshot, pairs, hasUnknownFields } = comparison;
  const totalCount = newSnapshot.files.length + pairs.filter((pair) => !pair.after).length;
  const summary = (
    <>
      <span className="font-medium text-ink">
        {formatCount(pairs.length)} of {pluralize(totalCount, 'file')} changed
      </span>{' '}
      <RepositorySummary repository={newSnapshot.repository} previous={oldSnapshot.repository} />
    </>
  );
  return (
    <RecordFrame label="Files" {...{ summary, jsonView, hasUnknownFields }}>
      <RangeCommits
        recordKey={after.key}
        older={Math.min(before.revision, after.revision)}
        newer={Math.max(before.revision, after.revision)}
        newerSnapshot={after.revision > before.revision ? newSnapshot : oldSnapshot}
      />
      {pairs.length === 0 ? (
        <p className="p-3 text-faint">The files are the same. JSON shows what else differs.</p>
      ) : (
        <PagedList label="Changed files" noun="file" items={pairs} initialCount={100}>
          {(pair, index) => (
            <FileChange
              key={index}
              pair={pair}
              isInitiallyOpen={pairs.length <= MAX_INITIALLY_OPEN}
            />
          )}
        </PagedList>
      )}
    </RecordFrame>
  );
}

/** A revision names only the commits since its predecessor, so those in between are loaded too. */
function RangeCommits(props: RevisionRange & { newerSnapshot: Snapshot }): ReactNode {
  const { newerSnapshot, ...range } = props;
  const { data = [], error, isPending, refetch } = useCommitsBetween(range);
  const betweenCount = range.newer - range.older - 1;
  const commits = [...(newerSnapshot.commits ?? []), ...data];
  const uniqueCommits = [...new Map(commits.map((entry) => [entry.commit, entry])).values()];
  return (
    <>
      <CommitList commits={uniqueCommits} />
      {isPending && betweenCount > 0 && <Loading>Loading earlier commits…</Loading>}
      {error && (
        <ErrorNotice
          title="Could not load earlier commits"
          error={error}
          onRetry={() => refetch()}
        />
      )}
      {betweenCount > MAX_REVISIONS_READ && (
        <DiffNote>Commits before r{range.newer - MAX_REVISIONS_READ} are not listed.</DiffNote>
      )}
    </>
  );
}
