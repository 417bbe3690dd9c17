import { useEffect, useMemo } from 'react';
import { compareNewestFirst, type RecordHead } from '#/core/api/record.ts';
import { KeySearch } from '#/core/replica/search/key-search.ts';
import { isCheckLogKey } from '#/core/snapshots/keys.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { runInBackground } from '#/dashboard/lib/scheduling.ts';

/**
 * Returns the records whose keys contain every word of `query`: an exact match first, then sources,
 * then handoffs, each newest first. Check logs are left out, because a pin to one would go stale
 * with every commit.
 */
export function useKeySearch(query: string): readonly Pick<RecordHead, 'key'>[] {
  const replica = useReplica((replica) => replica);
  // The index is rebuilt only for a new record, so that a new revision does not reorder results.
  const recordCount = useReplica(({ sources, rows }) => sources.size + rows.size);
  const search = useMemo(() => {
    const sources = [...replica.sources.values()]
      .filter(({ key }) => !isCheckLogKey(key))
      .sort(compareNewestFirst);
    return new KeySearch(recordCount === 0 ? [] : sources.concat(replica.newestRows.read()));
  }, [replica, recordCount]);
  // Building the index in the background keeps the first keystroke fast.
  useEffect(() => runInBackground(search), [search]);
  return useMemo(() => {
    const trimmedQuery = query.trim();
    const results = search.find(trimmedQuery);
    const exactMatch = replica.revisions.get(trimmedQuery);
    return exactMatch && !isCheckLogKey(exactMatch.key)
      ? [exactMatch, ...results.filter(({ key }) => key !== trimmedQuery)]
      : results;
  }, [replica, search, query]);
}
