/**
 * Activity lists the journal newest first, but the service can only read it forward and cannot
 * filter it. Each page is therefore a range of sequence numbers, which is filtered here.
 */
import {
  infiniteQueryOptions,
  type InfiniteData,
  type QueryFunctionContext,
  type UseInfiniteQueryOptions,
} from '@tanstack/react-query';
import type { JournalEvent } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { cacheRevisions } from '#/dashboard/features/records/api/get-revision.ts';
import { yieldToMain } from '#/dashboard/lib/scheduling.ts';
import { toEventHeader, type EventHeader } from './get-event.ts';

const RANGE_SIZE = { initial: 100, max: 1000 };
/** Older pages load automatically until a batch reaches either limit. The user starts the next. */
const BATCH_LIMIT = { matchCount: 60, requestCount: 20 };

export interface ActivityFilter {
  actor?: string;
  project?: string;
}

/** The `size` sequence numbers that end at `end`, which defaults to the newest. */
interface PageParam {
  end?: number;
  size: number;
  /** The totals of the batch that this page continues. Undefined if it starts a batch. */
  batch?: typeof BATCH_LIMIT;
}

interface ActivityPage {
  /** The page covers the sequence numbers above `after`, up to and including `end`. */
  after: number;
  end: number;
  /** The matching events, newest first. */
  events: EventHeader[];
  /** The actors of all events in the range, matching or not. */
  actors: Set<string>;
  /** The next older page. Undefined at the start of the journal. */
  next?: PageParam;
}

function matchesFilter(event: JournalEvent, { actor, project }: ActivityFilter): boolean {
  if (actor && event.actor !== actor) return false;
  return !project || parseHandoffKey(event.record.key)?.project === project;
}

async function fetchPage(
  { call }: Workspace,
  filter: ActivityFilter,
  { client, pageParam, signal }: QueryFunctionContext<unknown[], PageParam>,
): Promise<ActivityPage> {
  const end = pageParam.end ?? (await call('events', { limit: 1 }, signal)).high_watermark;
  const page: ActivityPage = {
    after: Math.max(0, end - pageParam.size),
    end,
    events: [],
    actors: new Set(),
  };

  let requestCount = 0;
  for (let after = page.after; after < end; requestCount++) {
    const limit = Math.min(end - after, RANGE_SIZE.max);
    const response = await call('events', { after, limit }, signal);
    const events = response.events.filter(({ sequence }) => sequence > after && sequence <= end);
    const lastEvent = events.at(-1);
    if (!lastEvent) {
      throw new DeskError('unreadable_answer', `The journal has a gap after event ${after}.`);
    }
    after = lastEvent.sequence;

    for (const { actor } of events) page.actors.add(actor);
    const matches = events.filter((event) => matchesFilter(event, filter));
    page.events.unshift(...matches.map(toEventHeader).reverse());
    cacheRevisions(client, matches.slice(-BATCH_LIMIT.matchCount));
    await yieldToMain();
  }
  if (page.after === 0) return page;

  // Several requests for one range mean large values or a small page limit, so the range shrinks.
  const size = requestCount > 1 ? Math.ceil(pageParam.size / requestCount) : pageParam.size * 4;
  const batch = {
    matchCount: (pageParam.batch?.matchCount ?? 0) + page.events.length,
    requestCount: (pageParam.batch?.requestCount ?? 0) + requestCount,
  };
  const isBatchComplete =
    batch.matchCount >= BATCH_LIMIT.matchCount || batch.requestCount >= BATCH_LIMIT.requestCount;
  page.next = {
    end: page.after,
    size: Math.min(size, RANGE_SIZE.max),
    batch: isBatchComplete ? undefined : batch,
  };
  return page;
}

/** The next page is older. The previous page contains the new events up to `newestSequence`. */
export function activityQueryOptions(
  workspace: Workspace,
  filter: ActivityFilter,
  newestSequence: number,
): UseInfiniteQueryOptions<
  ActivityPage,
  DeskError,
  InfiniteData<ActivityPage>,
  unknown[],
  PageParam
> {
  return infiniteQueryOptions({
    queryKey: ['activity', filter] as unknown[],
    queryFn: (context) => fetchPage(workspace, filter, context),
    initialPageParam: { size: RANGE_SIZE.initial } as PageParam,
    getNextPageParam: (page: ActivityPage) => page.next,
    getPreviousPageParam: ({ end }: ActivityPage) =>
      end < newestSequence ? { end: newestSequence, size: newestSequence - end } : undefined,
    // Events never change, and each visit starts again from the newest.
    staleTime: Infinity,
    gcTime: 0,
    // Sharing compares by index, so prepending a page would copy every event and lose its identity.
    structuralSharing: false,
  });
}
