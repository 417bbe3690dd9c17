import { Bot, CircleAlert, CloudOff, Inbox, SearchX, SquarePen, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { isFiltered } from '#/core/replica/row-filter.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { useConnection, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { useSessionStore } from '#/dashboard/lib/session/session.ts';
import { urls, type ListParams } from '#/dashboard/lib/urls.ts';

/** Explains why a list has no rows. A list that is loading or disconnected must not look empty. */
export function EmptyList({ params }: { params: ListParams }): ReactNode {
  const { error, reconnect } = useConnection();
  const isComplete = useReplica((replica) => replica.isComplete);
  const isWorkspaceEmpty = useReplica((replica) => replica.counts.total === 0);
  const readOnlyReason = getReadOnlyReason(useWorkspace());
  const [, navigate] = useLocation();
  const replay = useSessionStore((store) => store.replayProgress);

  if (error) {
    const isOffline = error.code === 'unreachable';
    return (
      <EmptyState
        role="alert"
        icon={isOffline ? CloudOff : CircleAlert}
        title={isOffline ? 'Offline' : 'Could not load the handoffs'}
        actions={<Button onClick={reconnect}>Try again</Button>}
      >
        {error.message}
      </EmptyState>
    );
  }
  if (!isComplete) {
    return (
      <Loading>
        {replay && replay.done < replay.total
          ? `Reading the journal: ${formatCount(replay.done)} of ${formatCount(replay.total)} events`
          : 'Loading handoffs…'}
      </Loading>
    );
  }
  if (isFiltered(params)) {
    const clearButton = (
      <Button onClick={() => navigate(urls.list({ isInbox: params.isInbox }))}>
        Clear filters
      </Button>
    );
    return (
      <EmptyState role="status" icon={SearchX} title="No handoff matches" actions={clearButton} />
    );
  }

  return (
    <EmptyState
      role="status"
      icon={Inbox}
      title={isWorkspaceEmpty ? 'No handoffs yet' : 'Nothing waits for review'}
      actions={
        <>
          <Button
            variant={isWorkspaceEmpty ? 'primary' : 'secondary'}
            icon={SquarePen}
            disabledReason={readOnlyReason}
            onClick={() => navigate(urls.newHandoff())}
          >
            File a handoff
          </Button>
          <Button icon={Bot} onClick={() => navigate(urls.settings('connect'))}>
            Connect an agent
          </Button>
          <Button icon={UserPlus} onClick={() => navigate(urls.settings('invite'))}>
            Invite
          </Button>
        </>
      }
    >
      {isWorkspaceEmpty
        ? 'A handoff says what was done, why and what is next, and pins the exact evidence it rests on.'
        : 'Handoffs that are ready for review, and corrections, appear here as they are filed.'}
    </EmptyState>
  );
}
