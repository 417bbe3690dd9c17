import { useMemo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { pluralize } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { findNewChecks } from '#/dashboard/features/snapshots/utils/change-summary.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { CommitId } from './commit-id.tsx';
import { PagedList } from './paged-list.tsx';
import { RecordFrame } from './record-frame.tsx';

interface CheckListProps {
  /** An earlier value of the check log, whose checks are left out. */
  before?: unknown;
  after: unknown;
  /** Shown on request, and instead of the list if there is no check to list. */
  jsonView: ReactNode;
}

export function CheckList({ before, after, jsonView }: CheckListProps): ReactNode {
  const checks = useMemo(() => findNewChecks(before, after).toReversed(), [before, after]);
  if (checks.length === 0) return jsonView;
  const summary = `${pluralize(checks.length, 'snapshot')} matched the repository when checked`;
  return (
    <RecordFrame label="Checks" summary={summary} jsonView={jsonView}>
      <PagedList label="Checks" noun="check" items={checks} initialCount={100} className="py-1.5">
        {({ key, revision, commit, checked_at }, index) => (
          <li
            key={index}
            className="flex flex-wrap items-baseline justify-between gap-x-3 px-3 py-1"
          >
            <Link href={urls.source(key, { revision })} className="link wrap-anywhere">
              <RevealedText text={key} />
            </Link>{' '}
            <span className="text-xs text-faint">
              r{revision} at <CommitId commit={commit} />, <Time at={checked_at} />
            </span>
          </li>
        )}
      </PagedList>
    </RecordFrame>
  );
}
