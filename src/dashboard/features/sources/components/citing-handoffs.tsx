import type { ReactNode } from 'react';
import { pluralize } from '#/core/utils/format-count.ts';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { HandoffLines } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import { useCitations } from '#/dashboard/lib/replica/use-citations.ts';
import { useRecordHead, useReplica } from '#/dashboard/lib/replica/use-replica.ts';

/** The open handoffs whose pins become stale when `sourceKey` gets a new revision. */
export function CitingHandoffs({ sourceKey }: { sourceKey: string }): ReactNode {
  const current = useRecordHead(sourceKey)?.revision;
  const isComplete = useReplica((replica) => replica.isComplete);
  const rows = useCitations(sourceKey).find(({ revision }) => revision === current)?.open ?? [];
  if (rows.length === 0) {
    return (
      <p className="text-faint">
        {isComplete
          ? `No open handoff pins r${current}.`
          : 'Still finding out which handoffs cite it…'}
      </p>
    );
  }
  const countText = `${isComplete ? '' : 'at least '}${pluralize(rows.length, 'open handoff')}`;
  return (
    <div className="flex flex-col gap-2">
      <Notice tone="warn" title={`Saving changes the evidence of ${countText}`}>
        Their pins stay on r{current}, and they cannot go into a context until they are re-pinned.
        You can do that on the source’s page.
      </Notice>
      <HandoffLines rows={rows} />
    </div>
  );
}
