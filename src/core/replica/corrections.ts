import type { Replica } from './replica.ts';
import type { Row } from './row.ts';

/** Returns the correction chain that contains `row`, starting with the original. */
export function getCorrectionChain(replica: Replica, row: Row): Row[] {
  // A forged pin can make a loop.
  const ancestors = new Set([row.key]);
  let original = row;
  for (;;) {
    const parent = replica.rows.get(original.handoff?.corrects?.key ?? '');
    if (!parent || ancestors.has(parent.key)) break;
    ancestors.add(parent.key);
    original = parent;
  }

  const chain = new Map([[original.key, original]]);
  for (const key of chain.keys()) {
    for (const correction of replica.getCorrections(key)) chain.set(correction.key, correction);
  }
  return [...chain.values()];
}
