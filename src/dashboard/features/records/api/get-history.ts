import {
  infiniteQueryOptions,
  useInfiniteQuery,
  type UseInfiniteQueryOptions,
  type UseInfiniteQueryResult,
} from '@tanstack/react-query';
import type { Pin } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { cacheRevisions } from './get-revision.ts';

const PAGE_SIZE = { first: 10, next: 50 };

/**
 * Loads a record's revisions from `revision` downward into the cache that `useRevision` reads. The
 * query's data is the oldest revision number that can be listed.
 */
function historyQueryOptions(
  workspace: Workspace,
  { key, revision }: Pin,
): UseInfiniteQueryOptions<number, DeskError, number, (string | number)[], number> {
  return infiniteQueryOptions({
    queryKey: ['history', key, revision],
    initialPageParam: revision,
    queryFn: async ({ client, pageParam, signal }) => {
      // An entry is compared with the revision before it, so each page loads one extra revision.
      const limit = (pageParam === revision ? PAGE_SIZE.first : PAGE_SIZE.next) + 1;
      const input = { key, revision: pageParam, limit };
      const { events } = await workspace.call('history', input, signal);
      cacheRevisions(client, events);
      const oldestLoaded = events.at(-1)?.record.revision ?? 1;
      return oldestLoaded === 1 ? 1 : Math.min(oldestLoaded + 1, pageParam);
    },
    getNextPageParam: (oldest) => (oldest > 1 ? oldest - 1 : undefined),
    select: ({ pages }) => pages.at(-1) ?? revision,
    staleTime: Infinity,
  });
}

export function useHistory(pin: Pin): UseInfiniteQueryResult<number> {
  return useInfiniteQuery(historyQueryOptions(useWorkspace(), pin));
}
