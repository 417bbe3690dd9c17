import type { SnapshotFile } from '#/core/snapshots/snapshot.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';

/** One path in two revisions of a snapshot. A side is undefined if it does not list the path. */
export interface FilePair {
  path: string;
  before?: SnapshotFile;
  after?: SnapshotFile;
}

/** Returns the entries that differ. Duplicate paths are paired in order, so none is dropped. */
export function findChangedFiles(before: SnapshotFile[], after: SnapshotFile[]): FilePair[] {
  const unpaired = Map.groupBy(before, ({ path }) => path);
  const pairs = after.map((file) => ({
    path: file.path,
    before: unpaired.get(file.path)?.shift(),
    after: file,
  }));
  const removed = [...unpaired.values()].flat().map((file) => ({ path: file.path, before: file }));
  return [...pairs.filter((pair) => !isJsonEqual(pair.before, pair.after)), ...removed];
}

/** Whether the entry records that the file does not exist, as opposed to omitting its content. */
export function isDeleted({ change, watch, text, image }: SnapshotFile): boolean {
  return text === undefined && !image && (change?.status === 'deleted' || watch?.kind === 'absent');
}
