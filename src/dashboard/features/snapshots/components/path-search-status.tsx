import type { ReactNode } from 'react';
import type { PathSearch } from '#/dashboard/features/snapshots/hooks/use-path-search.ts';

/** Follows a result count, and says when the count lacks the matches by path. */
export function PathSearchStatus({ search }: { search: PathSearch }): ReactNode {
  if (search.isLoading) return ' so far';
  return search.error && <span className="text-warn"> · Paths could not be searched</span>;
}
