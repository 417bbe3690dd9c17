import { useMemo } from 'react';
import { compareNewestFirst } from '#/core/api/record.ts';
import { getHandoffPins, isClosed } from '#/core/handoffs/handoff.ts';
import type { Row } from '#/core/replica/row.ts';
import { useReplica } from './use-replica.ts';

/** The handoffs that pin one revision, last changed first. */
export interface Citation {
  revision: number;
  open: Row[];
  closed: Row[];
}

/** Returns the handoffs that pin each revision of `key`, newest revision first. */
export function useCitations(key: string): Citation[] {
  const replica = useReplica((replica) => replica);
  const lastChange = useReplica((replica) => replica.lastChange);
  return useMemo(
    () => groupByPinnedRevision(key, replica.getReferrers(key)),
    // oxlint-disable-next-line react/exhaustive-deps -- the replica is mutated in place
    [replica, key, lastChange],
  );
}

function groupByPinnedRevision(key: string, referrers: Row[]): Citation[] {
  const byRevision = new Map<number, Citation>();
  for (const row of referrers.sort(compareNewestFirst)) {
    const revision = getPinnedRevision(row, key);
    if (revision === undefined) continue;
    let citation = byRevision.get(revision);
    if (!citation) byRevision.set(revision, (citation = { revision, open: [], closed: [] }));
    citation[isClosed(row.handoff) ? 'closed' : 'open'].push(row);
  }
  return [...byRevision.values()].sort((a, b) => b.revision - a.revision);
}

export const countReferrers = ({ open, closed }: Citation): number => open.length + closed.length;

export function getPinnedRevision({ handoff }: Row, key: string): number | undefined {
  return handoff && getHandoffPins(handoff).find((pin) => pin.key === key)?.revision;
}
