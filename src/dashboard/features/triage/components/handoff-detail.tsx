import { ChevronDown, ChevronUp, MousePointerClick, SearchX } from 'lucide-react';
import { memo, Suspense, type ReactNode } from 'react';
import { Link } from 'wouter';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { formatHandoffKey, type HandoffName } from '#/core/handoffs/handoff.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { DetailPane } from '#/dashboard/components/layout/panes.tsx';
import { IconButton } from '#/dashboard/components/ui/button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { Kbd } from '#/dashboard/components/ui/kbd.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import type { ListSelection } from '#/dashboard/features/triage/hooks/use-selection.ts';
import type { GetAction } from '#/dashboard/features/triage/hooks/use-triage-actions.ts';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { urls, type ListParams } from '#/dashboard/lib/urls.ts';
import { ActionBar } from './action-bar.tsx';
import { UnreadChangesNotice } from './unread-changes-notice.tsx';

const HandoffBody = lazyWithPreload(async () => (await import('./handoff-body.tsx')).HandoffBody);

interface HandoffDetailProps {
  name: HandoffName;
  params: ListParams;
  selection: ListSelection;
  getAction: GetAction;
}

export function HandoffDetail({
  name,
  params,
  selection,
  getAction,
}: HandoffDetailProps): ReactNode {
  const isComplete = useReplica((replica) => replica.isComplete);
  const { cursor, rows, unreadChanges } = selection;
  const { item: row, index } = cursor;

  const renderNeighborButton = (direction: 1 | -1): ReactNode => {
    const neighbor = cursor.getNeighbor(direction);
    return (
      <IconButton
        icon={direction > 0 ? ChevronDown : ChevronUp}
        label={direction > 0 ? 'Next handoff' : 'Previous handoff'}
        disabledReason={
          neighbor ? undefined : `This is the ${direction > 0 ? 'last' : 'first'} one.`
        }
        onClick={() => cursor.moveTo(neighbor)}
      />
    );
  };

  return (
    <DetailPane
      label="Handoff"
      itemKey={formatHandoffKey(name)}
      listUrl={urls.list(params)}
      heading={
        <>
          <Link href={urls.list({ project: name.project })} className="hover:text-ink">
            {maskCredentials(name.project)}
          </Link>
          <span className="px-1.5">/</span>
          <span className="font-medium text-ink">{maskCredentials(name.id)}</span>
          {row && <span className="pl-2 text-xs">r{row.revision}</span>}
        </>
      }
      actions={
        <>
          {index >= 0 && (
            <span className="px-1 text-xs whitespace-nowrap text-faint tabular-nums">
              {formatCount(index + 1)} of {formatCount(rows.length)}
            </span>
          )}
          {renderNeighborButton(-1)}
          {renderNeighborButton(1)}
        </>
      }
      footer={
        row && (
          <>
            <UnreadChangesNotice row={row} changes={unreadChanges} />
            {selection.checked.size === 0 && (
              <ActionBar row={unreadChanges.readRow ?? row} getAction={getAction} />
            )}
          </>
        )
      }
    >
      {row ? (
        <Suspense fallback={<Loading />}>
          <HandoffBody row={row} getAction={getAction} />
        </Suspense>
      ) : isComplete ? (
        <EmptyState icon={SearchX} title="There is no such handoff">
          Nothing in this workspace is named {maskCredentials(`${name.project}/${name.id}`)}.
        </EmptyState>
      ) : (
        <Loading />
      )}
    </DetailPane>
  );
}

const SHORTCUT_HINTS = {
  j: 'Read the next handoff',
  d: 'See changed evidence',
  c: 'Continue',
  s: 'Send back',
  '?': 'All shortcuts',
};

export const DetailPlaceholder = memo(function DetailPlaceholder(): ReactNode {
  return (
    <EmptyState icon={MousePointerClick} title="No handoff is open">
      <dl className="mt-3 w-52 space-y-1.5">
        {Object.entries(SHORTCUT_HINTS).map(([key, label]) => (
          <div key={key} className="flex items-center justify-between">
            <dt>{label}</dt>
            <dd className="flex">
              <Kbd keys={key} />
            </dd>
          </div>
        ))}
      </dl>
    </EmptyState>
  );
});
