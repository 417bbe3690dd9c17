import { QueryClient } from '@tanstack/react-query';
import type { DeskError } from '#/core/utils/errors.ts';
import type { LiveReplica } from './replica/live-replica.ts';

declare module '@tanstack/react-query' {
  interface Register {
    defaultError: DeskError;
  }
}

/** Each session has its own cache, so that one key's records never appear under the next. */
export function createQueryClient(live: LiveReplica): QueryClient {
  // `navigator.onLine` says nothing about a server on this machine, so it is ignored.
  const queryClient = new QueryClient({
    defaultOptions: {
      queries: { networkMode: 'always', retry: false, refetchOnWindowFocus: false },
      mutations: { networkMode: 'always' },
    },
  });
  live.restoreCount.subscribe(() => void queryClient.resetQueries());
  live.lifetime.addEventListener('abort', () => queryClient.clear());
  return queryClient;
}
