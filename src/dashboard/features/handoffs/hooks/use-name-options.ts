import { useMemo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import type { Replica } from '#/core/replica/replica.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';

/** A longer menu is unusable. Any other name can still be set in the URL. */
const MAX_OPTIONS = 300;

/** Returns the names that `selectNames` reads from the replica, as sorted `FilterSelect` options. */
export function useNameOptions(
  selectNames: (counts: Replica['counts']) => Iterable<string>,
): { value: string; label: string }[] {
  const names = useReplica(
    useShallow(({ counts }) => [...selectNames(counts)].slice(0, MAX_OPTIONS)),
  );
  return useMemo(
    () => names.toSorted().map((name) => ({ value: name, label: maskCredentials(name) })),
    [names],
  );
}
