import { queryOptions, useQuery, type UseQueryResult } from '@tanstack/react-query';
import { findInstallation } from '#/dashboard/lib/installation.ts';

const installationQueryOptions = queryOptions({
  queryKey: ['installation'],
  queryFn: findInstallation,
});

export function useInstallation(): UseQueryResult<Awaited<ReturnType<typeof findInstallation>>> {
  return useQuery(installationQueryOptions);
}
