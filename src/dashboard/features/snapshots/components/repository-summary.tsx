import { GitBranch } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SnapshotRepository } from '#/core/snapshots/snapshot.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { CommitId } from './commit-id.tsx';

interface RepositorySummaryProps {
  repository: SnapshotRepository | undefined;
  /** In a diff, the repository of the revision that is compared with. */
  previous?: SnapshotRepository;
}

export function RepositorySummary({ repository, previous }: RepositorySummaryProps): ReactNode {
  if (!repository) return null;
  const { branch, commit, base, uncommitted } = repository;
  return (
    <>
      <span>
        <GitBranch className="mr-1 inline size-3.5 align-[-0.1875rem] text-faint" />
        {previous && previous.branch !== branch && (
          <>
            <RevealedText text={previous.branch ?? 'Detached HEAD'} /> →{' '}
          </>
        )}
        <RevealedText text={branch ?? 'Detached HEAD'} /> <span className="text-faint">at</span>{' '}
        {previous && previous.commit !== commit && (
          <>
            <CommitId commit={previous.commit} /> →{' '}
          </>
        )}
        <CommitId commit={commit} />
        {base && !previous && (
          <span title={base.commit}>
            <span className="text-faint">, since</span> <RevealedText text={base.ref} />
          </span>
        )}
      </span>{' '}
      {uncommitted && <Badge tone="warn">Uncommitted changes</Badge>}
    </>
  );
}
