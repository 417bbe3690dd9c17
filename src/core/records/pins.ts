import type { Pin } from '#/core/api/record.ts';

export interface StalePin {
  key: string;
  pinned: number;
  /** Undefined when the record does not exist. */
  current?: number;
}

/** Current revisions by record key. */
export type Revisions = Pick<ReadonlyMap<string, { revision: number }>, 'get'>;

export function findStalePins(pins: readonly Pin[], revisions: Revisions): StalePin[] {
  const stale: StalePin[] = [];
  for (const { key, revision: pinned } of pins) {
    const current = revisions.get(key)?.revision;
    if (current !== pinned) stale.push({ key, pinned, current });
  }
  return stale;
}

export function describeStalePin({ key, pinned, current }: StalePin): string {
  return current === undefined
    ? `${key} does not exist.`
    : `${key} is pinned at revision ${pinned}, but its current revision is ${current}.`;
}
