import { compareNewestFirst } from '#/core/api/record.ts';
import type { Row } from './row.ts';

export const ORDERS = {
  newest: compareNewestFirst,
  oldest: (a, b) => compareNewestFirst(b, a),
  expiry: (a, b) => a.expiresAt - b.expiresAt || compareNewestFirst(a, b),
  project: (a, b) =>
    a.project === b.project ? compareNewestFirst(a, b) : a.project < b.project ? -1 : 1,
} satisfies Record<string, (a: Row, b: Row) => number>;

export type Sort = keyof typeof ORDERS;
export const SORTS = Object.keys(ORDERS) as Sort[];

/** A node in the linked list of row changes. Each reader keeps the last node that it applied. */
export interface RowChange {
  before?: Row;
  after?: Row;
  next?: RowChange;
}

/** A sorted, filtered list that applies a replica's changes incrementally. */
export class SortedRows {
  private rows: Row[];
  private lastChange: RowChange;
  private readonly sort: Sort;
  private readonly matches: (row: Row) => boolean;

  constructor(
    rows: Row[],
    lastChange: RowChange,
    sort: Sort,
    matches: (row: Row) => boolean = () => true,
  ) {
    this.rows = rows;
    this.lastChange = lastChange;
    this.sort = sort;
    this.matches = matches;
  }

  /** Applies pending changes. The array keeps its identity until one of its rows changes. */
  read(): Row[] {
    const removed: Row[] = [];
    const added = new Set<Row>();
    for (; this.lastChange.next; this.lastChange = this.lastChange.next) {
      const { before, after } = this.lastChange.next;
      if (before && !added.delete(before) && this.matches(before)) removed.push(before);
      if (after && this.matches(after)) added.add(after);
    }
    if (removed.length + added.size > 0)
      this.rows = merge(this.rows, removed, [...added], this.sort);
    return this.rows;
  }
}

/** Locates each change by binary search, so that unchanged rows are never compared. */
function merge(rows: Row[], removed: Row[], added: Row[], sort: Sort): Row[] {
  const isRemoved = new Uint8Array(rows.length);
  for (const row of removed) isRemoved[findSortedIndex(row, rows, sort)] = 1;

  const merged = new Array<Row>(rows.length - removed.length + added.length);
  let [read, written] = [0, 0];
  const copyUpTo = (end: number): void => {
    for (; read < end; read++) if (!isRemoved[read]) merged[written++] = rows[read] as Row;
  };
  for (const row of added.sort(ORDERS[sort])) {
    copyUpTo(findSortedIndex(row, rows, sort, read));
    merged[written++] = row;
  }
  copyUpTo(rows.length);
  return merged;
}

/** Returns the index of `row` in the sorted `rows`, or its insertion index. */
export function findSortedIndex(
  row: Row,
  rows: readonly Row[],
  sort: Sort = 'newest',
  from = 0,
): number {
  let [low, high] = [from, rows.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ORDERS[sort](rows[middle] as Row, row) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
