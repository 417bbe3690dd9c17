import {
  queryOptions,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Pin } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

/** The first page is small, because the write is usually recent. */
const PAGE_SIZE = { first: 10, next: 500 };

/** Finds the newest revision up to `revision` that the signed-in actor wrote, or null. */
function myLastWriteQueryOptions(
  { call, principal }: Workspace,
  { key, revision }: Pin,
): UseQueryOptions<number | null> {
  return queryOptions<number | null>({
    queryKey: ['my-last-write', key, revision],
    queryFn: async ({ signal }) => {
      let before: number | undefined;
      for (;;) {
        const limit = before === undefined ? PAGE_SIZE.first : PAGE_SIZE.next;
        const page = await call('history', { key, before, limit }, signal);
        const ownEvent = page.events.find(
          ({ actor, record }) => actor === principal.actor && record.revision <= revision,
        );
        if (ownEvent || page.next_cursor === null) return ownEvent?.record.revision ?? null;
        before = page.next_cursor;
      }
    },
    staleTime: Infinity,
  });
}

export function useMyLastWrite(pin: Pin): UseQueryResult<number | null> {
  return useQuery(myLastWriteQueryOptions(useWorkspace(), pin));
}
