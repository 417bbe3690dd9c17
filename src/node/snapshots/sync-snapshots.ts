import { generateRequestId } from '#/core/api/ids.ts';
import type { Pin } from '#/core/api/record.ts';
import { assertCanWrite, type Workspace } from '#/core/api/workspace.ts';
import { isTransient } from '#/core/api/write.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { addChecks, getCheckLogKey, parseCheckLog } from '#/core/snapshots/check-log.ts';
import { readPinnedSnapshots } from '#/core/snapshots/read-snapshots.ts';
import { getWatchedFiles, type Snapshot } from '#/core/snapshots/snapshot.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { saveRecord } from '#/core/writes/save-record.ts';
import { belongsTo, requireRepository } from './check-snapshots.ts';
import { readAncestry, readCheckedOutBranches } from './commit-graph.ts';
import { planSync, type SyncPlan } from './plan-sync.ts';
import { readCommittedFiles } from './read-content.ts';

/** Other checkouts can update the same check log at the same time. */
const MAX_LOG_ATTEMPTS = 5;

export interface SyncResult {
  commit: string;
  /** With `dryRun`, the revisions that would be written. */
  revised: Pin[];
  skipped: { key: string; reason: string }[];
}

/** Revises each pinned snapshot of this repository whose watched passages changed by HEAD. */
export async function syncSnapshots(
  workspace: Workspace,
  { directory, dryRun = false }: { directory: string; dryRun?: boolean },
): Promise<SyncResult> {
  if (!dryRun) assertCanWrite(workspace);
  const repository = await requireRepository(directory);
  const { root, head } = repository;
  const stored = (await readPinnedSnapshots(workspace)).flatMap((entry) => {
    const recorded = entry.snapshot.repository;
    const isWatched =
      recorded && belongsTo(repository, entry) && getWatchedFiles(entry.snapshot).length > 0;
    return isWatched ? { ...entry, recorded } : [];
  });
  const result: SyncResult = { commit: head, revised: [], skipped: [] };
  if (stored.length === 0) return result;

  const readAtHead = (snapshots: Snapshot[]) =>
    readCommittedFiles(
      root,
      snapshots.flatMap(getWatchedFiles).map(({ path }) => ({ commit: head, path })),
    );
  const [branches, getAncestry, allCommitted] = await Promise.all([
    readCheckedOutBranches(repository),
    readAncestry(
      repository,
      stored.map(({ recorded }) => recorded.commit),
    ),
    // If one file is unreadable, each snapshot is read separately, so that only its own is skipped.
    readAtHead(stored.map(({ snapshot }) => snapshot)).catch(() => undefined),
  ]);

  const checkedByLog = new Map<string, Pin[]>();
  for (const { key, revision, snapshot, recorded } of stored) {
    const plan = await Promise.resolve(allCommitted ?? readAtHead([snapshot]))
      .then((getCommitted) =>
        planSync({ repository, branches, getAncestry, getCommitted }, snapshot, recorded),
      )
      .catch(toSkipPlan);
    if (plan.action === 'skip') {
      result.skipped.push({ key, reason: plan.reason });
      continue;
    }
    const checked = { key, revision: plan.action === 'revise' ? revision + 1 : revision };
    if (plan.action === 'revise') {
      const refusal = dryRun
        ? undefined
        : await writeRevision(workspace, { key, revision }, plan.snapshot);
      if (refusal) {
        const isConflict = refusal.code === 'revision_conflict';
        result.skipped.push({
          key,
          reason: isConflict ? 'Another writer revised it first.' : refusal.message,
        });
        continue;
      }
      result.revised.push(checked);
      if (plan.snapshot.repository?.uncommitted) continue;
    }
    checkedByLog.getOrInsert(getCheckLogKey(recorded), []).push(checked);
  }

  if (!dryRun)
    for (const [key, pins] of checkedByLog) await recordChecks(workspace, key, pins, head);
  return result;
}

/** A git failure on one snapshot must not stop the others from being synced. */
function toSkipPlan(error: unknown): SyncPlan {
  if (!(error instanceof DeskError)) throw error;
  return { action: 'skip', reason: error.message };
}

/** Returns the refusal, if any. Throws if the server is unavailable; running again is safe. */
async function writeRevision(
  workspace: Workspace,
  { key, revision }: Pin,
  value: unknown,
): Promise<DeskError | undefined> {
  const command = { key, value, expected_revision: revision, request_id: generateRequestId() };
  const result = await saveRecord(workspace, command);
  if (result.outcome === 'saved') return undefined;
  if (isTransient(result.error)) throw result.error;
  return result.error;
}

async function recordChecks(
  workspace: Workspace,
  key: string,
  pins: Pin[],
  commit: string,
): Promise<void> {
  for (let attempt = 1; ; attempt++) {
    const record = (await readRecords(workspace, [key], { values: true })).get(key);
    const log = parseCheckLog(record?.value);
    const updated = addChecks(log, pins, commit, new Date());
    if (updated === log) return;
    const refusal = await writeRevision(
      workspace,
      { key, revision: record?.revision ?? 0 },
      updated,
    );
    if (!refusal) return;
    if (refusal.code !== 'revision_conflict' || attempt === MAX_LOG_ATTEMPTS) throw refusal;
  }
}
