import { z } from 'zod';
import { generateRequestId } from '#/core/api/ids.ts';
import { nameSchema, type Pin } from '#/core/api/record.ts';
import { assertCanWrite, type Workspace } from '#/core/api/workspace.ts';
import type { NotSaved } from '#/core/api/write.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { SNAPSHOT_PREFIX } from '#/core/snapshots/keys.ts';
import { parseSnapshot, type Snapshot } from '#/core/snapshots/snapshot.ts';
import { DeskError, parseInput } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { saveRecord } from '#/core/writes/save-record.ts';
import { captureSnapshot } from './capture-snapshot.ts';

export const saveSnapshotInputSchema = z.strictObject({
  key: nameSchema
    .refine(
      (key) => key.startsWith(SNAPSHOT_PREFIX) && key !== SNAPSHOT_PREFIX,
      `Start the key with "${SNAPSHOT_PREFIX}", as in snapshot:launch:retry-fix`,
    )
    .describe('snapshot:<project>:<name>'),
  paths: z
    .array(z.string().min(1))
    .optional()
    .describe('Files, directories, or line ranges such as src/retry.ts:40-72'),
  since: z
    .string()
    .min(1)
    .optional()
    .describe('A git ref: saves every file that differs from the merge base with it'),
  expected_revision: z
    .int()
    .min(0)
    .optional()
    .describe('The current revision, to replace other content under this key'),
});

export interface SnapshotReceipt extends Pin {
  unchanged: boolean;
  files: { path: string; omitted?: string }[];
}

/** Captures and saves a snapshot. Throws if the input is invalid, before anything is written. */
export async function saveSnapshot(
  workspace: Workspace,
  input: unknown,
  directory: string,
): Promise<{ outcome: 'saved'; receipt: SnapshotReceipt } | NotSaved> {
  assertCanWrite(workspace);
  const { key, paths = [], since, expected_revision } = parseInput(saveSnapshotInputSchema, input);
  const value = toJson(await captureSnapshot({ directory, paths, since }));
  const files = value.files.map(({ path, omitted }) => ({ path, ...(omitted && { omitted }) }));
  const succeed = (revision: number, unchanged: boolean) =>
    ({ outcome: 'saved', receipt: { key, revision, unchanged, files } }) as const;

  const current = (await readRecords(workspace, [key], { values: true })).get(key);
  const stored = current && parseSnapshot(current);
  // Comparing only the files makes a retry safe, even if a commit was made in between.
  if (current && stored && hasSameFiles(stored, value)) return succeed(current.revision, true);
  if (current && expected_revision === undefined) {
    const message = `${key} has other content at revision ${current.revision}. To replace it, pass that as the expected revision. Handoffs that pin it will be flagged.`;
    throw new DeskError('revision_conflict', message, { current_revision: current.revision });
  }

  const command = {
    key,
    value,
    expected_revision: expected_revision ?? 0,
    request_id: generateRequestId(),
  };
  const result = await saveRecord(workspace, command);
  return result.outcome === 'saved' ? succeed(result.event.record.revision, false) : result;
}

function hasSameFiles(stored: Snapshot, captured: Snapshot): boolean {
  return (
    stored.repository?.root_commit === captured.repository?.root_commit &&
    isJsonEqual(stored.files, captured.files)
  );
}

/** Drops undefined properties, as storing the value does. */
function toJson(snapshot: Snapshot): Snapshot {
  return JSON.parse(JSON.stringify(snapshot)) as Snapshot;
}
