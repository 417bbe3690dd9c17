import { useMemo, type ReactNode } from 'react';
import { parseSnapshot } from '#/core/snapshots/snapshot.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { CommitList } from './commit-list.tsx';
import { FileContent } from './file-content.tsx';
import { FileRow } from './file-row.tsx';
import { LineCounts } from './line-counts.tsx';
import { PagedList } from './paged-list.tsx';
import { RecordFrame } from './record-frame.tsx';
import { RepositorySummary } from './repository-summary.tsx';

interface SnapshotViewProps {
  recordKey: string;
  /** Credentials must already be masked. */
  value: unknown;
  /** Shown on request, and instead of the file list if `value` is not a snapshot. */
  jsonView: ReactNode;
}

export function SnapshotView({ recordKey: key, value, jsonView }: SnapshotViewProps): ReactNode {
  const snapshot = useMemo(() => parseSnapshot({ key, value }), [key, value]);
  // Parsing strips unknown fields.
  const hasUnknownFields = useMemo(() => !isJsonEqual(snapshot, value), [snapshot, value]);
  if (!snapshot) return jsonView;

  const { files, repository, commits = [] } = snapshot;
  const sumLines = (name: 'added_lines' | 'removed_lines'): number =>
    files.reduce((sum, { change }) => sum + (change?.[name] ?? 0), 0);
  const omittedCount = files.filter(({ omitted }) => omitted !== undefined).length;
  const summary = (
    <>
      <span className="flex items-center gap-2">
        <span className="font-medium text-ink">{pluralize(files.length, 'file')}</span>{' '}
        <LineCounts added={sumLines('added_lines')} removed={sumLines('removed_lines')} />
      </span>{' '}
      {omittedCount > 0 && <span className="text-warn">{omittedCount} not stored </span>}
      <RepositorySummary repository={repository} />
    </>
  );
  return (
    <RecordFrame label="Files" {...{ summary, jsonView, hasUnknownFields }}>
      <CommitList commits={commits} />
      <PagedList label="Files" noun="file" items={files} initialCount={100}>
        {(file, index) => (
          <FileRow
            // Any writer can store duplicate paths.
            key={index}
            path={file.path}
            oldPath={file.change?.old_path}
            status={file.change?.status}
            omittedReason={file.omitted}
            aside={
              file.change && (
                <LineCounts added={file.change.added_lines} removed={file.change.removed_lines} />
              )
            }
            isInitiallyOpen={files.length === 1}
          >
            <FileContent file={file} />
          </FileRow>
        )}
      </PagedList>
    </RecordFrame>
  );
}
