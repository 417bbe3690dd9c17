import { useSyncExternalStore } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { RecordHead } from '#/core/api/record.ts';
import type { Replica } from '#/core/replica/replica.ts';
import type { Row } from '#/core/replica/row.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import type { LiveReplica } from './live-replica.ts';

/**
 * Re-renders when the result of `selector` changes. The replica and its maps are mutated in place,
 * so select a primitive or a row, or copy into an array or object and wrap it in `useShallow`.
 *
 * @example
 * const total = useReplica((replica) => replica.counts.total);
 * const owners = useReplica(useShallow((replica) => [...replica.counts.byOwner.keys()]));
 */
export function useReplica<Value>(selector: (replica: Replica) => Value): Value {
  const { live } = useSession();
  return useSyncExternalStore(live.version.subscribe, () => selector(live.replica));
}

export function useRow(key: string): Row | undefined {
  return useReplica((replica) => replica.rows.get(key));
}

/** Returns the current revision of any record, whether or not it is a handoff. */
export function useRecordHead(key: string): RecordHead | undefined {
  return useReplica((replica) => replica.revisions.get(key));
}

/** Returns the names of all projects, sorted. */
export function useProjects(): string[] {
  return useReplica(useShallow((replica) => [...replica.counts.byProject.keys()].sort()));
}

export function useConnection(): Pick<LiveReplica, 'error' | 'hasRows' | 'reconnect'> {
  const { live } = useSession();
  const error = useReplica(() => live.error);
  const hasRows = useReplica(() => live.hasRows);
  return { error, hasRows, reconnect: live.reconnect };
}
