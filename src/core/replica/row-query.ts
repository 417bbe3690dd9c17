import type { Replica } from './replica.ts';
import { compileFilter, isFiltered, type RowFilter } from './row-filter.ts';
import type { Row } from './row.ts';
import { ORDERS, SortedRows, type Sort } from './sorted-rows.ts';

const ROWS_PER_STEP = 1000;

/** The rows of a replica that match a filter, in order and kept up to date. */
export class RowQuery {
  readonly #matches: (row: Row) => boolean;
  readonly #found: Row[];
  readonly #result: SortedRows;
  #unscanned: readonly Row[];
  #scanned = 0;
  private readonly sort: Sort;

  constructor(replica: Replica, filter: RowFilter, sort: Sort = 'newest') {
    this.sort = sort;
    this.#matches = compileFilter(filter);
    const { project, ...others } = filter;
    const candidates = project ? replica.getProjectRows(project) : replica.newestRows.read();
    const needsScan = isFiltered(others) || sort !== 'newest';
    [this.#unscanned, this.#found] = needsScan ? [candidates, []] : [[], candidates];
    this.#result = new SortedRows(this.#found, replica.lastChange, sort, this.#matches);
  }

  get isDone(): boolean {
    return this.#unscanned.length === 0;
  }

  /** Scans up to `ROWS_PER_STEP` rows, so that a caller can yield between steps. */
  step(): void {
    const [rows, found, matches] = [this.#unscanned, this.#found, this.#matches];
    const end = Math.min(this.#scanned + ROWS_PER_STEP, rows.length);
    for (let index = this.#scanned; index < end; index++) {
      const row = rows[index] as Row;
      if (matches(row)) found.push(row);
    }
    this.#scanned = end;
    if (end < rows.length) return;
    this.#unscanned = [];
    if (this.sort !== 'newest') found.sort(ORDERS[this.sort]);
  }

  /** Returns the matching rows. The array keeps its identity until one of them changes. */
  readonly read = (): Row[] => {
    while (!this.isDone) this.step();
    return this.#result.read();
  };
}
