import {
  queryOptions,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { KeyInfo } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

/** Lists the workspace's keys, newest first. */
export function keysQueryOptions({ call }: Workspace): UseQueryOptions<KeyInfo[]> {
  return queryOptions<KeyInfo[]>({
    queryKey: ['keys'],
    async queryFn({ signal }) {
      const { keys } = maskCredentials(await call('listKeys', {}, signal));
      return keys.toSorted((a, b) => b.created_at.localeCompare(a.created_at));
    },
    // Key changes are not journal events, so nothing else would refresh the list.
    refetchOnWindowFocus: true,
  });
}

export function useKeys(): UseQueryResult<KeyInfo[]> {
  return useQuery(keysQueryOptions(useWorkspace()));
}
