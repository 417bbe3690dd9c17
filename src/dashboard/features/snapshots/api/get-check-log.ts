import {
  keepPreviousData,
  queryOptions,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Workspace } from '#/core/api/workspace.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { parseCheckLog, type CheckLog } from '#/core/snapshots/check-log.ts';
import { useRecordHead, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

function checkLogQueryOptions(
  workspace: Workspace,
  key: string,
  revision: number,
): UseQueryOptions<CheckLog> {
  return queryOptions<CheckLog>({
    // The replica's `revision` is in the query key, so each new check refetches the log.
    queryKey: ['check-log', key, revision],
    queryFn: async () => {
      const records = await readRecords(workspace, revision > 0 ? [key] : [], { values: true });
      return parseCheckLog(records.get(key)?.value);
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}

export function useCheckLog(key: string): UseQueryResult<CheckLog> {
  const revision = useRecordHead(key)?.revision ?? 0;
  // A partly loaded replica may not have reached the log yet.
  const isComplete = useReplica((replica) => replica.isComplete);
  const options = checkLogQueryOptions(useWorkspace(), key, revision);
  return useQuery({ ...options, enabled: revision > 0 || isComplete });
}
