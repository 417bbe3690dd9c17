import { useMemo } from 'react';
import { compareNewestFirst, type RecordHead } from '#/core/api/record.ts';
import { KeySearch } from '#/core/replica/search/key-search.ts';
import { isCheckLogKey } from '#/core/snapshots/keys.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';

/** Returns the sources whose keys contain every word of `query`, newest first, without check logs. */
export function useSources(query: string): readonly RecordHead[] {
  const replica = useReplica((replica) => replica);
  const version = useReplica((replica) => replica.sourcesVersion);
  // `replica.sources` is mutated in place, so `version` signals when to rebuild the index.
  const search = useMemo(() => {
    const sources = version === 0 ? [] : [...replica.sources.values()].sort(compareNewestFirst);
    return new KeySearch(sources.filter(({ key }) => !isCheckLogKey(key)));
  }, [replica, version]);
  return useMemo(() => search.find(query), [search, query]);
}
