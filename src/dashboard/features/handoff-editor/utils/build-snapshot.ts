import { LIMITS } from '#/core/api/wire.ts';
import {
  createFileContent,
  createSnapshotFile,
  fitSnapshot,
  omitContent,
  TOO_LARGE,
} from '#/core/snapshots/file-content.ts';
import { SNAPSHOT_SCHEMA, type Snapshot, type SnapshotFile } from '#/core/snapshots/snapshot.ts';
import { DeskError } from '#/core/utils/errors.ts';
import type {
  FileSelection,
  SelectedFile,
} from '#/dashboard/features/manifests/utils/file-selection.ts';
import { createWorkerHasher } from '#/dashboard/features/manifests/utils/hash-in-worker.ts';
import { isRasterImage } from './incoming-files.ts';
import { listSelection, type SkippedPath } from './list-selection.ts';
import { shrinkImage, type ShrunkImage } from './shrink-image.ts';

/** Base64 takes four bytes for every three, and the path and hash need room too. */
const MAX_IMAGE_BYTES = (LIMITS.valueBytes * 3) / 4 - 4096;

export interface SnapshotPreview {
  snapshot: Snapshot;
  /** Paths that were not read, and that the record does not mention. */
  skipped: SkippedPath[];
  shrunkImage?: ShrunkImage & { originalSize: number };
}

/** Reads `selection` into a snapshot that has no repository and watches nothing. */
export async function buildSnapshot(
  selection: FileSelection,
  signal: AbortSignal,
): Promise<SnapshotPreview> {
  const { files, skipped } = await listSelection(selection, signal);
  const shrunkImage = await shrinkSingleImage(selection, files);
  if (shrunkImage) {
    files.clear();
    files.set(shrunkImage.file.name, async () => shrunkImage.file);
  }
  const snapshotFiles = await readFiles(files, signal);
  snapshotFiles.sort((a, b) => (a.path < b.path ? -1 : 1));
  const snapshot = fitSnapshot({ schema: SNAPSHOT_SCHEMA, files: snapshotFiles });
  return { snapshot, skipped, shrunkImage };
}

/** A screenshot is useless without its content. Among other files, an image keeps its exact bytes. */
async function shrinkSingleImage(
  { entries: [entry, ...otherEntries] }: FileSelection,
  files: Map<string, SelectedFile>,
): Promise<SnapshotPreview['shrunkImage']> {
  const file =
    entry && otherEntries.length === 0 ? await files.get(entry.name.normalize())?.() : undefined;
  if (!file || !isRasterImage(file) || file.size <= MAX_IMAGE_BYTES) return undefined;
  const image = await shrinkImage(file, MAX_IMAGE_BYTES);
  return image && { ...image, originalSize: file.size };
}

async function readFiles(
  files: Map<string, SelectedFile>,
  signal: AbortSignal,
): Promise<SnapshotFile[]> {
  if (files.size === 0) return [];
  const opened = await Promise.all(
    [...files].map(async ([path, getFile]) => ({
      path,
      file: await getFile().catch(() => Promise.reject(createReadError(path))),
    })),
  );
  const hashFiles = createWorkerHasher(signal, () => {});
  const hashes = await hashFiles(new Map(opened.map(({ path, file }) => [path, async () => file])));

  // Reading the smallest first bounds memory: once the record is full, no larger file would fit.
  const snapshotFiles: SnapshotFile[] = [];
  let storedLength = 0;
  for (const { path, file } of opened.toSorted((a, b) => a.file.size - b.file.size)) {
    signal.throwIfAborted();
    const sha256 = hashes.get(path);
    if (!sha256) throw createReadError(path);
    if (Math.max(storedLength, file.size) > LIMITS.valueBytes) {
      snapshotFiles.push(omitContent({ path, sha256, size: file.size }, TOO_LARGE));
      continue;
    }
    const buffer = await file.arrayBuffer().catch(() => Promise.reject(createReadError(path)));
    const stored = createSnapshotFile({ path }, createFileContent(new Uint8Array(buffer), sha256));
    storedLength += (stored.text ?? stored.image?.base64 ?? '').length;
    snapshotFiles.push(stored);
  }
  return snapshotFiles;
}

function createReadError(path: string): DeskError {
  return new DeskError('unreadable_file', `Could not read ${path}. Choose the files again.`);
}
