import { useDeferredValue, useMemo, useState } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { Status } from '#/core/handoffs/handoff.ts';
import { countByStatus } from '#/core/replica/counts.ts';
import { isFiltered, type RowFilter } from '#/core/replica/row-filter.ts';
import type { Row } from '#/core/replica/row.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useRows } from '#/dashboard/lib/replica/use-rows.ts';

/**
 * Counts, by status, the rows that pass every part of `filter` except `status`. `listedRows` are
 * the rows that pass all of it. A second scan runs only if neither they nor the replica's running
 * totals give the result.
 */
export function useStatusCounts(filter: RowFilter, listedRows: Row[]): ReadonlyMap<Status, number> {
  const { project, status, ...otherFilters } = filter;
  const totals = useReplica(
    useShallow(
      ({ counts }) => new Map((project ? counts.byProject.get(project) : counts)?.byStatus),
    ),
  );
  const hasOtherFilters = isFiltered(otherFilters);
  const needsScan = hasOtherFilters && Boolean(status?.length);
  const scan = useRows(
    useMemo(() => (needsScan ? { ...filter, status: [] } : undefined), [needsScan, filter]),
  );

  // The previous rows stay during a scan, so that the bar does not flash empty.
  const [rows, setRows] = useState(listedRows);
  const latestRows = needsScan ? scan.rows : listedRows;
  if (!scan.isScanning && latestRows !== rows) setRows(latestRows);

  // Counting reads every match, so it is deferred until the list itself has rendered.
  const rowsToCount = useDeferredValue(hasOtherFilters ? rows : undefined);
  const filteredCounts = useMemo(() => rowsToCount && countByStatus(rowsToCount), [rowsToCount]);
  return filteredCounts ?? totals;
}
