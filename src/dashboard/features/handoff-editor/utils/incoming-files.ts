import { getUnsafePathIssue } from '#/core/manifests/paths.ts';
import type { FileSelection } from '#/dashboard/features/manifests/utils/file-selection.ts';

/** Dropped or pasted files, with the pane of the evidence picker that takes them. */
export type IncomingFiles = { selection: FileSelection } & (
  { pane: 'source'; file: File } | { pane: 'files' }
);

export function isRasterImage({ type }: File): boolean {
  return /^image\/(?:png|jpeg|webp|gif)$/.test(type);
}

/** One file becomes an editable source, unless it is an image or must not be read. */
export function toIncomingFiles(selection: FileSelection, [file]: File[]): IncomingFiles {
  const [entry, ...otherEntries] = selection.entries;
  const isSingleFile = file && entry && 'file' in entry && otherEntries.length === 0;
  return isSingleFile && !isRasterImage(file) && !getUnsafePathIssue(file.name)
    ? { pane: 'source', file, selection }
    : { pane: 'files', selection };
}
