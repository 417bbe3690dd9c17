import {
  queryOptions,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Workspace } from '#/core/api/workspace.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { readHistory } from '#/core/records/read-records.ts';
import { parseSnapshot, type CommitSummary } from '#/core/snapshots/snapshot.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

/** A revision can be 1 MiB, so only this many of the newest are read. */
export const MAX_REVISIONS_READ = 50;

export interface RevisionRange {
  recordKey: string;
  older: number;
  newer: number;
}

/** Loads the commits named by the revisions strictly between `older` and `newer`, newest first. */
function commitsBetweenQueryOptions(
  workspace: Workspace,
  { recordKey: key, older, newer }: RevisionRange,
): UseQueryOptions<CommitSummary[]> {
  return queryOptions<CommitSummary[]>({
    queryKey: ['snapshot-commits', key, older, newer],
    queryFn: async ({ signal }) => {
      const count = Math.min(newer - older - 1, MAX_REVISIONS_READ);
      if (count <= 0) return [];
      const events = await readHistory(workspace, { key, revision: newer - 1 }, count, signal);
      return maskCredentials(events.flatMap(({ record }) => parseSnapshot(record)?.commits ?? []));
    },
    staleTime: Infinity,
  });
}

export function useCommitsBetween(range: RevisionRange): UseQueryResult<CommitSummary[]> {
  return useQuery(commitsBetweenQueryOptions(useWorkspace(), range));
}
