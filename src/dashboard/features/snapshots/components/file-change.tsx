import { useCallback, type ReactNode } from 'react';
import type { SnapshotFile } from '#/core/snapshots/snapshot.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { compareTexts } from '#/dashboard/components/diff/compare-texts.ts';
import { DiffNote } from '#/dashboard/components/diff/diff-note.tsx';
import { TextDiff } from '#/dashboard/components/diff/text-diff.tsx';
import { isDeleted, type FilePair } from '#/dashboard/features/snapshots/utils/compare-files.ts';
import { describeWatch } from '#/dashboard/features/snapshots/utils/watched-lines.ts';
import { useIncrementalResult } from '#/dashboard/hooks/use-incremental-result.ts';
import { FileContent } from './file-content.tsx';
import { FileImage } from './file-image.tsx';
import { FileRow, type FileStatus } from './file-row.tsx';
import { LineCounts } from './line-counts.tsx';

/** A file's difference between two revisions of a snapshot. */
export function FileChange(props: { pair: FilePair; isInitiallyOpen: boolean }): ReactNode {
  const { path, before, after } = props.pair;
  const onlyFile = after ?? before;
  return (
    <FileRow
      path={path}
      status={getStatus(props.pair)}
      aside={after && <ChangedLineCounts before={before} after={after} />}
      omittedReason={after?.omitted}
      isInitiallyOpen={props.isInitiallyOpen}
    >
      {before && after ? (
        <FileComparison before={before} after={after} />
      ) : (
        onlyFile && <FileContent file={onlyFile} />
      )}
    </FileRow>
  );
}

function getStatus({ before, after }: FilePair): FileStatus {
  if (!after) return 'unlisted';
  if (isDeleted(after)) return 'deleted';
  return !before || isDeleted(before) ? 'added' : 'modified';
}

/** Returns undefined if the file exists but no text is stored. */
const getText = (file: SnapshotFile): string | undefined => (isDeleted(file) ? '' : file.text);

function ChangedLineCounts({
  before,
  after,
}: {
  before?: SnapshotFile;
  after: SnapshotFile;
}): ReactNode {
  const [oldText, newText] = [before ? getText(before) : '', getText(after)];
  const comparison = useIncrementalResult(
    useCallback(() => compareTexts(...normalizeTexts(oldText, newText)), [oldText, newText]),
  );
  if (!comparison || oldText === undefined || newText === undefined) return null;
  return <LineCounts added={comparison.addedLineCount} removed={comparison.removedLineCount} />;
}

/** A diff counts a final newline as an empty line, which matters only if one side lacks it. */
function trimFinalNewlines(before = '', after = ''): [string, string] {
  const isTerminated = [before, after].every((text) => text === '' || text.endsWith('\n'));
  const trimText = (text: string): string => (isTerminated ? text.replace(/\r?\n$/, '') : text);
  return [trimText(before), trimText(after)];
}

/** Matches `TextDiff`, which does not count a change of line endings. */
function normalizeTexts(before = '', after = ''): [string, string] {
  return trimFinalNewlines(before.replaceAll('\r\n', '\n'), after.replaceAll('\r\n', '\n'));
}

function FileComparison({ before, after }: Record<'before' | 'after', SnapshotFile>): ReactNode {
  const [oldText, newText] = [before, after].map(getText);
  const hasTextDiff = oldText !== undefined && newText !== undefined && oldText !== newText;
  const hasImageDiff = !isJsonEqual(before.image, after.image);
  if (!hasTextDiff && !hasImageDiff) {
    return (
      <>
        <DiffNote>{explainMissingDiff(oldText, newText, Boolean(after.image))}</DiffNote>
        <FileContent file={after} />
      </>
    );
  }
  const [oldWatch, newWatch] = [describeWatch(before.watch), describeWatch(after.watch)];
  const [oldTrimmed, newTrimmed] = trimFinalNewlines(oldText, newText);
  return (
    <>
      <DiffNote>
        {newWatch}
        {oldWatch !== newWatch && ` (was: ${oldWatch.replace('Watches ', '').toLowerCase()})`}
      </DiffNote>
      {(oldText ?? '') !== (newText ?? '') && (
        <TextDiff before={oldTrimmed} after={newTrimmed} kind="code" />
      )}
      {hasImageDiff && (
        <div className="grid sm:grid-cols-2">
          <ImageVersion caption="Before" file={before} />
          <ImageVersion caption="After" file={after} />
        </div>
      )}
    </>
  );
}

function explainMissingDiff(
  oldText: string | undefined,
  newText: string | undefined,
  hasImage: boolean,
): string {
  if (hasImage || (oldText !== undefined && oldText === newText)) {
    return 'The content is the same. Its base, its watched lines or its metadata differ.';
  }
  return newText === undefined
    ? 'There is no diff, because the new content is not stored.'
    : 'There is no diff, because the earlier content is not stored.';
}

function ImageVersion({ caption, file }: { caption: string; file: SnapshotFile }): ReactNode {
  return (
    <figure className="min-w-0">
      <figcaption className="px-3 pt-2 text-xs font-medium text-faint">{caption}</figcaption>
      {file.image ? (
        <FileImage image={file.image} label={`${caption}: ${file.path}`} />
      ) : (
        <p className="p-3 text-faint">No image is stored.</p>
      )}
    </figure>
  );
}
