import type { Pin } from '#/core/api/record.ts';
import { getHandoffPins, isClosed } from '#/core/handoffs/handoff.ts';
import type { Replica } from './replica.ts';
import type { Row } from './row.ts';

/** The open handoffs that pin exactly this revision. */
export function getOpenReferrers(replica: Replica, { key, revision }: Pin): Row[] {
  const isSamePin = (pin: Pin): boolean => pin.key === key && pin.revision === revision;
  return replica
    .getReferrers(key)
    .filter(
      ({ handoff }) => handoff && !isClosed(handoff) && getHandoffPins(handoff).some(isSamePin),
    );
}

/**
 * The open handoffs whose pins go stale when these records change, and those that go stale in turn
 * when their pins are updated. The records themselves are left out.
 */
export function getDependents(replica: Replica, changing: readonly Pin[]): Row[] {
  const visited = new Set(changing.map(({ key }) => key));
  const dependents: Row[] = [];
  const queue = [...changing];
  for (const pin of queue) {
    for (const referrer of getOpenReferrers(replica, pin)) {
      if (visited.has(referrer.key)) continue;
      visited.add(referrer.key);
      dependents.push(referrer);
      queue.push(referrer);
    }
  }
  return dependents;
}
