import { formatPin } from '#/core/api/record.ts';
import { isInconclusive } from '#/core/api/write.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { abbreviateCommit } from '#/core/snapshots/snapshot.ts';
import { delay } from '#/core/utils/delay.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { checkSnapshots, requireRepository } from '#/node/snapshots/check-snapshots.ts';
import { readHead } from '#/node/snapshots/repository.ts';
import { saveSnapshot } from '#/node/snapshots/save-snapshot.ts';
import { syncSnapshots, type SyncResult } from '#/node/snapshots/sync-snapshots.ts';
import { connectToWorkspace, type AccessOptions } from './access.ts';
import { printFailure, printNote, printResult, setExitStatus } from './output.ts';
import { toSingleLine } from './terminal-text.ts';

const HEAD_POLL_MS = 1000;
/** A handoff that pins a snapshot can be filed after the commit that made it stale. */
const RESYNC_MS = 60_000;

type SnapshotOptions = AccessOptions & { dir: string };

export async function runSnapshotSave(
  key: string,
  paths: string[],
  options: SnapshotOptions & { since?: string; expectedRevision?: number },
): Promise<void> {
  const { workspace } = await connectToWorkspace(options);
  const input = { key, paths, since: options.since, expected_revision: options.expectedRevision };
  const result = await saveSnapshot(workspace, input, options.dir);
  if (result.outcome !== 'saved') return printFailure(result.error, result.outcome);

  const { receipt } = result;
  printLines(receipt, [
    `${receipt.unchanged ? 'unchanged' : 'saved'} ${formatPin(receipt)} (${pluralize(receipt.files.length, 'file')})`,
    ...receipt.files.flatMap(({ path, omitted }) => (omitted ? `omitted ${path}: ${omitted}` : [])),
  ]);
}

export async function runSnapshotCheck(keys: string[], options: SnapshotOptions): Promise<void> {
  const { workspace } = await connectToWorkspace(options);
  const snapshots = await checkSnapshots(workspace, keys, options.dir);
  const lines = snapshots.map(({ changed, ...pin }) =>
    changed.length > 0
      ? `changed ${formatPin(pin)}: ${changed.join(', ')}`
      : `unchanged ${formatPin(pin)}`,
  );
  printLines(
    { snapshots },
    lines.length > 0 ? lines : ['No open handoff pins a snapshot of this repository.'],
  );
  if (snapshots.some(({ changed }) => changed.length > 0)) setExitStatus('failed');
}

export async function runSnapshotSync(
  options: SnapshotOptions & { watch?: boolean; dryRun?: boolean },
): Promise<void> {
  const { dir: directory, dryRun = false } = options;
  const { workspace } = await connectToWorkspace(options);
  const sync = (): Promise<SyncResult> => syncSnapshots(workspace, { directory, dryRun });
  if (options.watch) return watchCommits((await requireRepository(directory)).root, sync);
  printSyncResult(await sync(), dryRun);
}

/** Runs until interrupted. It polls HEAD, which works for every way that git can move it. */
async function watchCommits(root: string, sync: () => Promise<SyncResult>): Promise<never> {
  let [syncedHead, syncedAt, lastReport] = [undefined as string | undefined, 0, ''];
  for (; ; await delay(HEAD_POLL_MS)) {
    const head = await readHead(root);
    if (head === syncedHead && Date.now() - syncedAt < RESYNC_MS) continue;
    try {
      const result = await sync();
      [syncedHead, syncedAt] = [result.commit, Date.now()];
      const report = JSON.stringify([result.commit, result.skipped]);
      if (report !== lastReport || result.revised.length > 0) printSyncResult(result, false);
      lastReport = report;
    } catch (caught) {
      const error = toDeskError(caught);
      if (!isInconclusive(error) && error.code !== 'rate_limited') throw error;
      if (error.message !== lastReport) printNote(`${error.message} Retrying.`);
      lastReport = error.message;
    }
  }
}

function printSyncResult(result: SyncResult, dryRun: boolean): void {
  const { commit, revised, skipped } = result;
  const verb = dryRun ? 'would revise' : 'revised';
  printLines(result, [
    ...revised.map((pin) => `${verb} ${formatPin(pin)}`),
    ...skipped.map(({ key, reason }) => `skipped ${key}: ${reason}`),
    `At ${abbreviateCommit(commit)}: ${verb} ${revised.length}, skipped ${skipped.length}.`,
  ]);
}

function printLines(document: object, lines: string[]): void {
  printResult(maskCredentials(document), maskCredentials(lines).map(toSingleLine).join('\n'));
}
