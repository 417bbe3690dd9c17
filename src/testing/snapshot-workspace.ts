import { parseSnapshot } from '#/core/snapshots/snapshot.ts';
import { checkSnapshots } from '#/node/snapshots/check-snapshots.ts';
import { saveSnapshot } from '#/node/snapshots/save-snapshot.ts';
import { syncSnapshots } from '#/node/snapshots/sync-snapshots.ts';
import { buildHandoff } from './builders.ts';
import { createTestWorkspace } from './test-workspace.ts';

export const SNAPSHOT_KEY = 'snapshot:launch:work';

type Checkout = { root: string };

/** An in-process workspace in which the open handoff `work` pins revision 1 of `SNAPSHOT_KEY`. */
export async function createSnapshotWorkspace() {
  const evidence = [{ key: SNAPSHOT_KEY, revision: 1 }];
  const { workspace, otherActor } = await createTestWorkspace([buildHandoff('work', { evidence })]);
  return {
    workspace,
    otherActor,
    async save({ root }: Checkout, input: object) {
      const result = await saveSnapshot(workspace, { key: SNAPSHOT_KEY, ...input }, root);
      if (result.outcome !== 'saved') throw result.error;
      return result.receipt;
    },
    readSnapshot: async () => parseSnapshot((await otherActor.read(SNAPSHOT_KEY))!)!,
    findChanged: async ({ root }: Checkout) =>
      (await checkSnapshots(workspace, [], root))[0]?.changed,
    sync: ({ root }: Checkout, dryRun = false) =>
      syncSnapshots(workspace, { directory: root, dryRun }),
  };
}
