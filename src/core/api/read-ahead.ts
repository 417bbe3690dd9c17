import type { Client } from './client.ts';
import type { RouteInput, RouteResponse } from './wire.ts';

const PAGES_AHEAD = 3;

/**
 * Sequences have no gaps, so after one full page of the journal the next ones' cursors are known,
 * and their round trips can overlap. Pages fetched early go stale: use this for one replay only.
 */
export function withReadAhead(call: Client): Client {
  const prefetched = new Map<number, Promise<RouteResponse<'events'>>>();

  async function readEvents(query: RouteInput<'events'>): Promise<RouteResponse<'events'>> {
    const { after = 0 } = query;
    const page = await (prefetched.get(after) ?? call('events', query));
    prefetched.delete(after);
    for (let ahead = 0; page.has_more && ahead < PAGES_AHEAD; ahead++) {
      const next = page.next_cursor + ahead * page.events.length;
      if (next >= page.high_watermark || prefetched.has(next)) continue;
      const request = call('events', { ...query, after: next });
      // The rejection is rethrown if this page is ever read.
      request.catch(() => {});
      prefetched.set(next, request);
    }
    return page;
  }

  return (name, input, signal) =>
    name === 'events'
      ? (readEvents(input as RouteInput<'events'>) as Promise<RouteResponse<typeof name>>)
      : call(name, input, signal);
}
