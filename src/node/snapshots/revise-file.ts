import {
  createSnapshotFile,
  omitContent,
  type FileContent,
} from '#/core/snapshots/file-content.ts';
import {
  computeEdits,
  describeChange,
  mapRange,
  revertEdits,
  splitLines,
} from '#/core/snapshots/line-edits.ts';
import type { SnapshotFile, Watch, WatchedFile } from '#/core/snapshots/snapshot.ts';
import { toFileContent } from './read-content.ts';
import { matchesWatch, watchFile, watchLines } from './watch.ts';

const NOT_PROVEN =
  'It changed. Its new content was not uploaded, because the snapshot holds no committed version of it.';

/**
 * Returns the entry for a file whose watched passages differ in `content`.
 *
 * Any writer can store a snapshot that names any path, and may not be allowed to read the
 * repository. So the new content is included only if the stored text equals one of `versions`,
 * which are committed versions of the same path, and the new hash only if the stored hash does.
 */
export function reviseFile(
  file: WatchedFile,
  content: FileContent | undefined,
  versions: readonly FileContent[],
): SnapshotFile {
  const { path } = file;
  if (!content || provesContent(file, versions)) {
    const change = reviseChange(file, content);
    return createSnapshotFile({ path, change, watch: reviseWatch(file, content) }, content);
  }
  if (!provesHash(file, versions)) return { path, omitted: NOT_PROVEN };
  const { sha256, size } = content;
  return omitContent({ path, sha256, size, watch: watchFile(content) }, file.omitted ?? NOT_PROVEN);
}

/** Whether `file` shows that its author had one of the committed `versions`. */
export function isProven(file: SnapshotFile, versions: readonly FileContent[]): boolean {
  return provesContent(file, versions) || provesHash(file, versions);
}

function provesHash(file: SnapshotFile, versions: readonly FileContent[]): boolean {
  // The hash of a whole-file watch also matches a version with other line endings.
  const { watch } = file;
  return versions.some(
    (version) =>
      version.text?.trim() !== '' &&
      (version.sha256 === file.sha256 || (watch?.kind === 'file' && matchesWatch(watch, version))),
  );
}

function provesContent(
  { text, image, change }: SnapshotFile,
  versions: readonly FileContent[],
): boolean {
  if (image) {
    const { sha256, size } = toFileContent(Buffer.from(image.base64, 'base64'));
    return size > 0 && versions.some((version) => version.sha256 === sha256);
  }
  const lines = splitLines(text ?? '');
  // Anyone can guess that a file was once blank, so that proves nothing.
  const known = [lines, revertEdits(lines, change?.edits ?? [])]
    .map((version) => version.join('\n'))
    .filter((version) => version.trim() !== '');
  return versions.some(
    ({ text }) => text !== undefined && known.includes(splitLines(text).join('\n')),
  );
}

/** Moves each passage to the lines that replaced it, so that the next change is noticed too. */
export function reviseWatch({ watch, text }: WatchedFile, content: FileContent | undefined): Watch {
  if (watch.kind !== 'lines' || text === undefined || !content?.text) return watchFile(content);
  const lines = splitLines(content.text);
  const edits = computeEdits(splitLines(text), lines);
  const ranges = watch.passages.map(({ line, count }) =>
    mapRange({ start: line - 1, end: line - 1 + count }, edits, lines.length),
  );
  return watchLines(content, ranges);
}

/** Recomputes the difference from the same base, which the stored text and edits reconstruct. */
function reviseChange(
  { text, change }: SnapshotFile,
  content: FileContent | undefined,
): SnapshotFile['change'] {
  const isText = !content || content.text !== undefined;
  if (!change?.edits || !isText) {
    return content
      ? undefined
      : { status: 'deleted', added_lines: 0, removed_lines: splitLines(text ?? '').length };
  }
  const base = revertEdits(splitLines(text ?? ''), change.edits);
  const status = !content ? 'deleted' : change.status === 'deleted' ? 'modified' : change.status;
  return { ...change, status, ...describeChange(base, splitLines(content?.text ?? '')) };
}
