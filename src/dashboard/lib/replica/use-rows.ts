import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import type { RowFilter } from '#/core/replica/row-filter.ts';
import { RowQuery } from '#/core/replica/row-query.ts';
import type { Row } from '#/core/replica/row.ts';
import type { Sort } from '#/core/replica/sorted-rows.ts';
import { runInBackground, runWithinBudget } from '#/dashboard/lib/scheduling.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { useReplica } from './use-replica.ts';

/** A scan that finishes within this budget renders in the same frame as the key press. */
const SYNC_BUDGET_MS = 20;

const NO_ROWS: Row[] = [];

/**
 * Returns the rows that match `filter`, which must be referentially stable. During a long scan, it
 * returns the previous filter's rows so that typing is not blocked. An undefined `filter` matches
 * nothing.
 */
export function useRows(
  filter: RowFilter | undefined,
  sort?: Sort,
): { rows: Row[]; isScanning: boolean } {
  const { live } = useSession();
  const replica = useReplica((replica) => replica);
  const query = useMemo(
    () => filter && runWithinBudget(SYNC_BUDGET_MS, new RowQuery(replica, filter, sort)),
    [replica, filter, sort],
  );

  const [completedQuery, setCompletedQuery] = useState<RowQuery>();
  if ((!query || query.isDone) && completedQuery !== query) setCompletedQuery(query);
  useEffect(() => query && runInBackground(query, () => setCompletedQuery(query)), [query]);

  const rows = useSyncExternalStore(
    live.version.subscribe,
    completedQuery?.read ?? (() => NO_ROWS),
  );
  return { rows, isScanning: completedQuery !== query };
}
