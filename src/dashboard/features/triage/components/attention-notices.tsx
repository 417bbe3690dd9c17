import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { getRowStalePins, type AttentionFlag } from '#/core/replica/attention.ts';
import type { Row } from '#/core/replica/row.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { ActionButton } from '#/dashboard/components/ui/action-button.tsx';
import { Button, getButtonClass } from '#/dashboard/components/ui/button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { ATTENTION_STYLES } from '#/dashboard/features/handoffs/components/attention-badge.tsx';
import {
  ACTION_LABELS,
  getFailureReason,
} from '#/dashboard/features/outbox/utils/describe-step.ts';
import type { GetAction } from '#/dashboard/features/triage/hooks/use-triage-actions.ts';
import type { CommandName } from '#/dashboard/features/triage/utils/triage-commands.ts';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { useUnsavedSteps } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';

/** Shows a notice for each of a row's attention flags, with the actions that resolve it. */
export function AttentionNotices({
  row,
  getAction,
}: {
  row: Row;
  getAction: GetAction;
}): ReactNode {
  const params = useListParams();
  const changedPins = useReplica((replica) =>
    getRowStalePins(row, replica)
      .filter(({ current }) => current !== undefined)
      .map(({ key, pinned, current }) => `${key} r${pinned} → r${current}`)
      .join(', '),
  );
  const missingKeys = useReplica((replica) =>
    getRowStalePins(row, replica)
      .filter(({ current }) => current === undefined)
      .map(({ key }) => key)
      .join(', '),
  );
  const correction = useReplica((replica) => replica.getCorrections(row.key).at(-1));
  const renderButton = (name: CommandName): ReactNode => (
    <ActionButton action={getAction(name, [row])} />
  );

  function describeFlag(flag: AttentionFlag): [text: ReactNode, actions?: ReactNode] {
    switch (flag) {
      case 'malformed':
        return [
          'Agents never receive it, and it cannot be triaged until it is repaired.',
          renderButton('edit'),
        ];
      case 'credential':
        return [
          'It is masked here, but the journal keeps it for good. Revoke it where it was issued.',
        ];
      case 'attribution_mismatch':
        return [
          <>
            It names <RevealedText text={row.handoff?.contributed_by ?? ''} /> as its contributor,
            but the journal shows that {row.actor} wrote it.
          </>,
        ];
      case 'evidence_changed':
        return [
          changedPins,
          <>
            {renderButton('diff')}
            {renderButton('repin')}
          </>,
        ];
      case 'evidence_missing':
        return [
          <>
            No such record: <RevealedText text={missingKeys} />
          </>,
          renderButton('edit'),
        ];
      case 'expired':
        return [
          <>
            Agents stopped receiving it <Time at={row.handoff?.expires_at} />.
          </>,
          renderButton('extend'),
        ];
      case 'expiring':
        return [
          <>
            Agents stop receiving it <Time at={row.handoff?.expires_at} />.
          </>,
          renderButton('extend'),
        ];
      case 'corrected':
        return [
          <RevealedText text={correction?.handoff?.summary ?? ''} />,
          correction && (
            <Link href={urls.handoff(correction, params)} className={getButtonClass()}>
              Open the correction
            </Link>
          ),
        ];
    }
  }

  return (
    <div className="flex flex-col gap-2 empty:hidden">
      <UnsavedNotice row={row} />
      {row.attention.map((flag) => {
        const { label, icon, tone } = ATTENTION_STYLES[flag];
        const [text, actions] = describeFlag(flag);
        return (
          <Notice key={flag} tone={tone} icon={icon} title={label} actions={actions}>
            {text}
          </Notice>
        );
      })}
    </div>
  );
}

function UnsavedNotice({ row: { key } }: { row: Row }): ReactNode {
  const { outbox } = useSession();
  const step = useUnsavedSteps().get(key);
  const failureReason = useReplica((replica) => step && getFailureReason(replica, step));
  if (!step) return null;
  return step.result ? (
    <Notice
      tone="danger"
      title="Not saved"
      actions={<Button onClick={() => outbox.dismissFailures([key])}>Dismiss</Button>}
    >
      {failureReason}
    </Notice>
  ) : (
    <Notice
      tone="warn"
      title={`Pending: ${ACTION_LABELS[step.action.kind].pending}`}
      actions={<Button onClick={() => outbox.retryNow()}>Retry</Button>}
    >
      The server has not confirmed this change. It is retried automatically.
    </Notice>
  );
}
