import {
  queryOptions,
  useQuery,
  type QueryClient,
  type UseQueryOptions,
  type UseQueryResult,
} from '@tanstack/react-query';
import type { Pin, WorkspaceRecord } from '#/core/api/record.ts';
import type { JournalEvent } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { readRevision } from '#/core/records/read-records.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

/** A revision that is safe to display, because the credentials in `value` are masked. */
export interface Revision extends Pin, Pick<JournalEvent, 'sequence' | 'actor' | 'at'> {
  value: unknown;
  containsCredential: boolean;
}

/** Unmasked values are stored outside `Revision`, so that no component can render one. */
const unmaskedValues = new WeakMap<Revision, unknown>();

export function toRevision(record: Omit<WorkspaceRecord, 'created_by'>): Revision {
  const value = maskCredentials(record.value);
  const revision = { ...record, value, containsCredential: value !== record.value };
  unmaskedValues.set(revision, record.value);
  return revision;
}

function eventToRevision({ record, sequence, actor, at }: JournalEvent): Revision {
  return toRevision({ ...record, sequence, actor, at });
}

export function areSameUnmasked(a: Revision, b: Revision): boolean {
  return isJsonEqual(unmaskedValues.get(a), unmaskedValues.get(b));
}

const getQueryKey = ({ key, revision }: Pin): unknown[] => ['revision', key, revision];

/** Caches the revisions in `events`, so that `useRevision` needs no request for them. */
export function cacheRevisions(queryClient: QueryClient, events: readonly JournalEvent[]): void {
  for (const event of events) {
    const queryKey = getQueryKey(event.record);
    if (!queryClient.getQueryData(queryKey))
      queryClient.setQueryData(queryKey, eventToRevision(event));
  }
}

export function revisionQueryOptions(
  workspace: Workspace,
  { key, revision }: Pin,
): UseQueryOptions<Revision> {
  return queryOptions<Revision>({
    queryKey: getQueryKey({ key, revision }),
    queryFn: async ({ signal }) => {
      const event = await readRevision(workspace, { key, revision }, signal);
      if (!event) throw new DeskError('not_found', `${key} has no revision ${revision}.`);
      return eventToRevision(event);
    },
    // A revision never changes.
    staleTime: Infinity,
    structuralSharing: false,
  });
}

export function useRevision(pin: Pin): UseQueryResult<Revision> {
  return useQuery(revisionQueryOptions(useWorkspace(), pin));
}

/** Loads a revision and its predecessor. `before` is undefined for revision 1. */
export function useRevisionPair({ key, revision }: Pin): RevisionPair {
  const after = useRevision({ key, revision });
  const before = useRevision({ key, revision: Math.max(1, revision - 1) });
  const error = after.error ?? before.error;
  if (!after.data || !before.data) return { error };
  return { after: after.data, before: revision > 1 ? before.data : undefined, error };
}

interface RevisionPair {
  before?: Revision;
  /** Undefined until both revisions have loaded. */
  after?: Revision;
  error: DeskError | null;
}
