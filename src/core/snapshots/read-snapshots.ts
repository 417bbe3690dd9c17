import type { Pin } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { HANDOFF_PREFIX, isClosed, parseHandoff } from '#/core/handoffs/handoff.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { readRecordPages } from '#/core/records/record-pages.ts';
import { isSnapshotKey, SNAPSHOT_PREFIX } from './keys.ts';
import { parseSnapshot, type Snapshot } from './snapshot.ts';

export interface StoredSnapshot extends Pin {
  snapshot: Snapshot;
}

/** Returns the current revision of each of `keys` that is a snapshot, in the order of `keys`. */
export async function readSnapshots(
  workspace: Workspace,
  keys: Iterable<string>,
): Promise<StoredSnapshot[]> {
  const snapshotKeys = [...new Set(keys)].filter(isSnapshotKey);
  const records = await readRecords(workspace, snapshotKeys, { values: true });
  return snapshotKeys.flatMap((key) => {
    const record = records.get(key);
    const snapshot = record && parseSnapshot(record);
    return snapshot ? { key, revision: record.revision, snapshot } : [];
  });
}

/** Returns the snapshots that open handoffs pin, sorted by key. */
export async function readPinnedSnapshots(workspace: Workspace): Promise<StoredSnapshot[]> {
  const keys = new Set<string>();
  const query = { prefix: HANDOFF_PREFIX, containing: `"${SNAPSHOT_PREFIX}` };
  for await (const { records } of readRecordPages(workspace, query)) {
    for (const handoff of records.map(parseHandoff)) {
      if (handoff && !isClosed(handoff)) for (const { key } of handoff.evidence) keys.add(key);
    }
  }
  return readSnapshots(workspace, [...keys].sort());
}
