import { Suspense, type ReactNode } from 'react';
import { formatPin } from '#/core/api/record.ts';
import type { Row } from '#/core/replica/row.ts';
import { ActionButton } from '#/dashboard/components/ui/action-button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { getStatusLabel } from '#/dashboard/features/handoffs/components/status.tsx';
import type { UnreadChanges } from '#/dashboard/features/triage/hooks/use-unread-changes.ts';
import { useActions } from '#/dashboard/lib/actions.ts';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';

const RevisionDiff = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/records/components/revision-diff.tsx')).RevisionDiff,
);

interface UnreadChangesNoticeProps {
  row: Row;
  changes: UnreadChanges;
}

/** Announces a change to the open handoff or its evidence until the reviewer acknowledges it. */
export function UnreadChangesNotice({ row, changes }: UnreadChangesNoticeProps): ReactNode {
  const { readRow, evidence, acknowledge } = changes;
  const action = { label: 'I have read it', group: 'Triage', keys: ['y'], run: acknowledge };
  const hasChanges = readRow !== undefined || evidence.length > 0;
  useActions(hasChanges ? [action] : []);
  if (!hasChanges) return null;

  const [before, after] = [readRow && getStatusLabel(readRow), getStatusLabel(row)];
  return (
    <div className="shrink-0 border-t">
      <Notice
        role="alert"
        tone="warn"
        className="rounded-none max-sm:*:last:*:basis-auto max-sm:*:last:flex-col max-sm:*:last:items-start"
        title={`${readRow ? `${row.actor} changed this handoff` : 'Its evidence changed'} while you had it open`}
        actions={<ActionButton action={action} />}
      >
        {readRow
          ? `r${readRow.revision} → r${row.revision}${before === after ? '' : `: ${before} → ${after}`}`
          : `Read ${evidence.map(formatPin).join(', ')} before you continue or re-pin.`}
      </Notice>
      {readRow && readRow.revision < row.revision && (
        <div tabIndex={0} className="max-h-[35dvh] overflow-y-scroll">
          <Suspense>
            <RevisionDiff recordKey={row.key} from={readRow.revision} to={row.revision} />
          </Suspense>
        </div>
      )}
    </div>
  );
}
