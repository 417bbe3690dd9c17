import { useInfiniteQuery, useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useMemo } from 'react';
import type { DeskError } from '#/core/utils/errors.ts';
import {
  activityQueryOptions,
  type ActivityFilter,
} from '#/dashboard/features/activity/api/get-activity.ts';
import type { EventHeader } from '#/dashboard/features/activity/api/get-event.ts';
import { useConnection, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

/** With more new events than this, restarting from the newest is cheaper than reading them all. */
const MAX_CATCH_UP_COUNT = 5000;

export interface Activity {
  /** The matching events that have been read, newest first. */
  events: EventHeader[];
  actors: ReadonlySet<string>;
  /** The length of the journal. Undefined until the first page has loaded. */
  totalCount?: number;
  /** The number of older events that have not been read. */
  unreadCount: number;
  isLoadingOlder: boolean;
  error: DeskError | null;
  loadOlder: () => void;
  retry: () => void;
}

/** Returns the events that match `filter`, and prepends new ones as the replica receives them. */
export function useActivity(filter: ActivityFilter): Activity {
  const queryClient = useQueryClient();
  const newestSequence = useReplica((replica) => replica.newestSequence);
  const isOffline = useConnection().error !== undefined;
  const options = activityQueryOptions(useWorkspace(), filter, newestSequence);
  const query = useInfiniteQuery(options);
  const { data, error } = query;
  const totalCount = data?.pages[0]?.end;
  const oldestPage = data?.pages.at(-1);
  const isBatchIncomplete = oldestPage?.next?.batch !== undefined;

  const fetchPendingPage = useEffectEvent(() => {
    const newEventCount = isOffline ? 0 : newestSequence - (totalCount ?? newestSequence);
    if (newEventCount > MAX_CATCH_UP_COUNT)
      void queryClient.resetQueries({ queryKey: options.queryKey });
    else if (isBatchIncomplete) void query.fetchNextPage({ cancelRefetch: false });
    else if (newEventCount > 0) void query.fetchPreviousPage({ cancelRefetch: false });
  });
  // Each loaded page changes `data` and so triggers the next. A failure does not, which ends the loop.
  useEffect(() => fetchPendingPage(), [data, newestSequence, isOffline]);

  function retry(): void {
    if (!data) void query.refetch();
    else if (query.isFetchPreviousPageError) void query.fetchPreviousPage();
    else void query.fetchNextPage();
  }

  const isLoadingOlder =
    query.isLoading || query.isFetchingNextPage || (isBatchIncomplete && !error);
  return {
    events: useMemo(() => data?.pages.flatMap((page) => page.events) ?? [], [data]),
    actors: useMemo(() => new Set(data?.pages.flatMap((page) => [...page.actors])), [data]),
    totalCount,
    unreadCount: oldestPage?.after ?? 0,
    isLoadingOlder,
    error: query.isFetching ? null : error,
    loadOlder() {
      if (query.hasNextPage && !isLoadingOlder && !error) void query.fetchNextPage();
    },
    retry,
  };
}
