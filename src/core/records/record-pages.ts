import type { RouteInput, RouteResponse } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';

/** Larger pages load no sooner, and their garbage makes for long pauses in a browser. */
const FULL_PAGE_SIZE = 1000;

export type PageQuery = RouteInput<'records'> & {
  /** The last page is the one that reaches this sequence. It may hold some older records. */
  downTo?: number;
};

/**
 * Yields a listing in pages, whose size doubles from `limit` so that stopping early wastes
 * little. At the maximum size, the next page is prefetched while the caller processes one.
 */
export async function* readRecordPages(
  { call }: Workspace,
  { downTo = 0, limit: firstSize = FULL_PAGE_SIZE, ...query }: PageQuery,
  signal?: AbortSignal,
): AsyncGenerator<RouteResponse<'records'>> {
  let size = firstSize;
  function fetchPage(before?: number): Promise<RouteResponse<'records'>> {
    const limit = Math.max(1, Math.min(size, (before ?? Infinity) - downTo));
    return call('records', { ...query, before, limit }, signal);
  }

  let page = await fetchPage(query.before);
  while (page.next_cursor !== null && page.next_cursor > downTo) {
    const { next_cursor } = page;
    const prefetched = size === FULL_PAGE_SIZE ? fetchPage(next_cursor) : undefined;
    // The rejection is rethrown if the caller requests this page.
    prefetched?.catch(() => {});
    yield page;
    size = Math.min(size * 2, FULL_PAGE_SIZE);
    page = await (prefetched ?? fetchPage(next_cursor));
  }
  yield page;
}

/** Returns the queries for the rest of a listing: two parallel ones if it is long. */
export function getRemainingQueries(
  query: PageQuery,
  first: RouteResponse<'records'>,
): PageQuery[] {
  const { records, next_cursor: before, watermark } = first;
  if (before === null) return [];
  const recordsPerSequence = records.length / (watermark + 1 - before);
  if (before * recordsPerSequence < 2 * FULL_PAGE_SIZE) return [{ ...query, before }];
  const middle = Math.floor(before / 2);
  return [
    { ...query, before, downTo: middle },
    { ...query, before: middle },
  ];
}
