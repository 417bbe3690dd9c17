import pLimit, { type LimitFunction } from 'p-limit';
import type { Pin, WorkspaceRecord } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { readRevision } from '#/core/records/read-records.ts';
import { CorrectionIndex } from './correction-index.ts';

/** An index that is more events behind than this is rebuilt, which transfers less than catching up. */
const MAX_INDEX_LAG = 1000;

const caches = new WeakMap<Workspace, { runExclusive: LimitFunction; index?: CorrectionIndex }>();

/**
 * Returns the current pins of the open corrections of each of `originals`, newest first, by the
 * original's key. `originals` are handoffs of `project` that were read at `watermark`.
 */
export async function readOpenCorrections(
  workspace: Workspace,
  originals: readonly WorkspaceRecord[],
  { project, watermark }: { project: string; watermark: number },
): Promise<Map<string, Pin[]>> {
  if (originals.length === 0) return new Map();
  // A correction is written after its original's first revision, which bounds the search.
  const firstSequences = await Promise.all(
    originals.map((record) => readFirstSequence(workspace, record)),
  );
  const cache = caches.get(workspace) ?? { runExclusive: pLimit(1) };
  caches.set(workspace, cache);

  const corrections = await cache.runExclusive(async () => {
    let { index } = cache;
    // Unset until the update succeeds, so that a failed one leaves no partial index behind.
    cache.index = undefined;
    if (!index || watermark - index.position > MAX_INDEX_LAG)
      index = new CorrectionIndex(workspace, watermark);
    while (!(await index.update(project, Math.min(...firstSequences)))) {
      const { high_watermark } = await workspace.call('events', { limit: 1 });
      index = new CorrectionIndex(workspace, high_watermark);
    }
    cache.index = index;
    return [...index.corrections.values()];
  });

  return new Map(
    originals.map((original, originalIndex) => {
      // Earlier requests may have searched further back, which must not change this result.
      const firstSequence = firstSequences[originalIndex] as number;
      const pins = corrections
        .filter(
          ({ originalKey, sequence }) => originalKey === original.key && sequence > firstSequence,
        )
        .sort((a, b) => b.sequence - a.sequence)
        .map(({ key, revision }) => ({ key, revision }));
      return [original.key, pins];
    }),
  );
}

async function readFirstSequence(workspace: Workspace, record: WorkspaceRecord): Promise<number> {
  if (record.revision === 1) return record.sequence;
  return (await readRevision(workspace, { key: record.key, revision: 1 }))?.sequence ?? 0;
}
