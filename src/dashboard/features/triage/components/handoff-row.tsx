import { clsx } from 'clsx';
import { Check, CircleAlert } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { isClosed } from '#/core/handoffs/handoff.ts';
import type { Row } from '#/core/replica/row.ts';
import type { WriteStep } from '#/core/writes/write-step.ts';
import { RevealedLine, RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { AttentionBadges } from '#/dashboard/features/handoffs/components/attention-badge.tsx';
import { RowIcon } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import { getStatusLabel } from '#/dashboard/features/handoffs/components/status.tsx';
import {
  ACTION_LABELS,
  getFailureReason,
} from '#/dashboard/features/outbox/utils/describe-step.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';

/** Another client can store a summary of any length, and laying it out would slow the list. */
const MAX_SUMMARY_LENGTH = 200;

interface HandoffRowProps {
  row: Row;
  isChecked: boolean;
  unsavedStep?: WriteStep;
}

export const HandoffRow = memo(function HandoffRow({
  row,
  isChecked,
  unsavedStep,
}: HandoffRowProps): ReactNode {
  const { handoff } = row;
  return (
    <>
      <span
        data-check
        aria-hidden
        className="group/check h-full w-9 shrink-0 pt-3 pl-3 hover:[&>svg]:hidden"
      >
        {!isChecked && <RowIcon row={row} />}
        <span
          className={clsx(
            'size-4 place-items-center rounded border',
            isChecked
              ? 'grid border-accent bg-accent text-white'
              : 'hidden border-faint group-hover/check:grid',
          )}
        >
          {isChecked && <Check className="size-3 stroke-3" />}
        </span>
      </span>
      <span className="flex min-w-0 flex-1 flex-col gap-0.5 pt-2.5 pr-3">
        <span className="flex items-baseline gap-3">
          <RevealedLine
            text={handoff?.summary.slice(0, MAX_SUMMARY_LENGTH) ?? maskCredentials(row.key)}
            className={clsx('flex-1 font-medium', isClosed(handoff) && 'text-faint')}
          />
          <Time at={row.at} isShort className="text-xs text-faint tabular-nums" />
        </span>
        <span className="flex h-5 items-center gap-1 text-xs text-faint">
          {unsavedStep ? (
            <UnsavedStatus step={unsavedStep} />
          ) : (
            <>
              <span className="flex-1 truncate">
                {maskCredentials(`${row.project} · ${row.created_by}${handoff ? ' for ' : ''}`)}
                {handoff && (
                  <>
                    <RevealedText text={handoff.review_owner} />
                    {` · ${getStatusLabel(row)}`}
                  </>
                )}
              </span>
              <AttentionBadges row={row} />
            </>
          )}
        </span>
      </span>
    </>
  );
});

function UnsavedStatus({ step }: { step: WriteStep }): ReactNode {
  const reason = useReplica((replica) => getFailureReason(replica, step));
  return (
    <span
      className={clsx('flex min-w-0 items-center gap-1', step.result ? 'text-danger' : 'text-warn')}
    >
      <CircleAlert className="size-3" />
      <span className="truncate">
        {step.result
          ? `Not saved: ${reason}`
          : `Pending: ${ACTION_LABELS[step.action.kind].pending}`}
      </span>
    </span>
  );
}
