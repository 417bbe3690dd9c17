import {
  queryOptions,
  useQuery,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Pin } from '#/core/api/record.ts';
import type { JournalEvent } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

/** A journal event without its value, which can be too large to keep for every row. */
export type EventHeader = Pin & Pick<JournalEvent, 'sequence' | 'actor' | 'at'>;

export function toEventHeader({ sequence, actor, at, record }: JournalEvent): EventHeader {
  return { sequence, actor, at, key: record.key, revision: record.revision };
}

function eventQueryOptions({ call }: Workspace, sequence: number): UseQueryOptions<EventHeader> {
  return queryOptions<EventHeader>({
    queryKey: ['event', sequence],
    queryFn: async ({ signal }) => {
      const [event] = (await call('events', { after: sequence - 1, limit: 1 }, signal)).events;
      if (event?.sequence === sequence) return toEventHeader(event);
      throw new DeskError('not_found', `The journal has no event ${sequence}.`);
    },
    staleTime: Infinity,
  });
}

export function useEvent(sequence: number, initialData?: EventHeader): UseQueryResult<EventHeader> {
  return useQuery({ ...eventQueryOptions(useWorkspace(), sequence), initialData });
}
