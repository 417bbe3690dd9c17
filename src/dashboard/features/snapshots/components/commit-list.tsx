import { GitCommitHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CommitSummary } from '#/core/snapshots/snapshot.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { CommitId } from './commit-id.tsx';
import { PagedList } from './paged-list.tsx';

export function CommitList({ commits }: { commits: CommitSummary[] }): ReactNode {
  if (commits.length === 0) return null;
  return (
    <div className="border-b">
      <PagedList
        label="Commits that changed the watched lines"
        noun="commit"
        items={commits}
        initialCount={5}
        className="py-1.5"
      >
        {({ commit, author, subject }, index) => (
          <li key={index} className="flex gap-2 px-3 py-0.5">
            <GitCommitHorizontal className="mt-0.5 text-warn" />
            <span className="flex min-w-0 flex-1 flex-wrap items-baseline gap-x-2 wrap-anywhere">
              <span className="font-medium">
                <RevealedText text={subject} />
              </span>{' '}
              <span className="text-xs text-faint">
                <RevealedText text={author} />
              </span>
            </span>{' '}
            <CommitId commit={commit} />
          </li>
        )}
      </PagedList>
    </div>
  );
}
