import type { ReactNode } from 'react';
import { abbreviateCommit } from '#/core/snapshots/snapshot.ts';
import { Code } from '#/dashboard/components/ui/code.tsx';

export function CommitId({ commit }: { commit: string }): ReactNode {
  return (
    <span title={commit} className="whitespace-nowrap">
      <Code>{abbreviateCommit(commit)}</Code>
    </span>
  );
}
