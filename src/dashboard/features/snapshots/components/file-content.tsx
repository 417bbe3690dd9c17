import { useMemo, useState, type ReactNode } from 'react';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { revertEdits, splitLines } from '#/core/snapshots/line-edits.ts';
import type { SnapshotFile } from '#/core/snapshots/snapshot.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { TextDiff } from '#/dashboard/components/diff/text-diff.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { describeWatch } from '#/dashboard/features/snapshots/utils/watched-lines.ts';
import { FileImage } from './file-image.tsx';
import { FileText } from './file-text.tsx';

const VIEW_OPTIONS = [
  { value: 'diff', label: 'Diff' },
  { value: 'text', label: 'File' },
] as const;

/** Shows a file's diff from the base if it has one, and otherwise its text or its image. */
export function FileContent({ file }: { file: SnapshotFile }): ReactNode {
  const { path, size, text, image, watch } = file;
  const [view, setView] = useState<'diff' | 'text'>('diff');
  const diff = useMemo(() => getBaseDiff(file), [file]);
  const hasBothViews = diff && text !== undefined;
  return (
    <>
      <div className="flex min-h-8 items-center gap-3 py-0.5 pr-1.5 pl-3 text-xs text-faint not-last:border-b">
        <p className="min-w-0 flex-1">
          {describeWatch(watch)}
          {text === undefined && size !== undefined && ` · ${pluralize(size, 'byte')}`}
        </p>
        {hasBothViews && (
          <Segmented
            label={`Show of ${path}`}
            value={view}
            options={VIEW_OPTIONS}
            onChange={setView}
          />
        )}
      </div>
      {diff && view === 'diff' ? (
        <TextDiff {...diff} kind="code" />
      ) : (
        text !== undefined && <FileText text={text} watch={watch} />
      )}
      {image && <FileImage image={image} label={path} />}
    </>
  );
}

/** Returns undefined for a new or unedited file, whose text is easier to read than its diff. */
function getBaseDiff({
  text,
  change,
}: SnapshotFile): { before: string; after: string } | undefined {
  if (!change?.edits?.length) return undefined;
  const lines = splitLines(text ?? '');
  // A credential can span a removed line and a kept one, so the joined text is masked again.
  const before = maskCredentials(revertEdits(lines, change.edits).join('\n'));
  const after = lines.join('\n');
  return before === '' || before === after ? undefined : { before, after };
}
