import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { compareNewestFirst, type RecordHead } from '#/core/api/record.ts';
import { isSnapshotKey } from '#/core/snapshots/keys.ts';
import { compileSearchPatterns, matchesAll } from '#/core/utils/search.ts';
import { pathIndexQueryOptions } from '#/dashboard/features/snapshots/api/get-path-index.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

export interface PathMatch extends RecordHead {
  /** The first path that matches. */
  path: string;
}

export interface PathSearch {
  matches: PathMatch[];
  isLoading: boolean;
  error: Error | null;
}

/**
 * Returns the snapshots whose key alone does not contain every word of `query`, but whose key and
 * one path together do, newest first. Nothing is fetched while `query` is blank.
 */
export function usePathSearch(query: string): PathSearch {
  const isSearching = query.trim() !== '';
  const replica = useReplica((replica) => replica);
  // `replica.sources` is mutated in place, so `version` signals when to list the snapshots again.
  const version = useReplica(({ sourcesVersion }) => (isSearching ? sourcesVersion : 0));
  const heads = useMemo(() => {
    const sources = version === 0 ? [] : [...replica.sources.values()];
    return sources.filter(({ key }) => isSnapshotKey(key)).sort(compareNewestFirst);
  }, [replica, version]);
  const options = pathIndexQueryOptions(useWorkspace(), heads);
  const { data: index, isFetching, error } = useQuery({ ...options, enabled: heads.length > 0 });

  const matches = useMemo(() => {
    const patterns = compileSearchPatterns(query);
    return heads.flatMap((head) => {
      const unmatched = patterns.filter((pattern) => !pattern.test(head.key));
      if (unmatched.length === 0) return [];
      const path = index?.get(head.key)?.find((path) => matchesAll(unmatched, path));
      return path === undefined ? [] : { ...head, path };
    });
  }, [heads, index, query]);
  return { matches, isLoading: isFetching, error };
}
