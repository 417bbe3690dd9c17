import { clsx } from 'clsx';
import { Ban, FileText, FileImage as ImageIcon, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import type { SnapshotPreview } from '#/dashboard/features/handoff-editor/utils/build-snapshot.ts';
import { FileImage } from '#/dashboard/features/snapshots/components/file-image.tsx';
import { PagedList } from '#/dashboard/features/snapshots/components/paged-list.tsx';

const formatSize = (bytes: number): string =>
  bytes < 1000 ? `${bytes} B` : `${formatCount(Math.round(bytes / 1000))} kB`;

/** Lists what a snapshot will hold. Files that it will not hold come first, with their reasons. */
export function SnapshotPreviewList({ preview }: { preview: SnapshotPreview }): ReactNode {
  const { snapshot, skipped, shrunkImage } = preview;
  const omitted = snapshot.files.filter((file) => file.omitted);
  const stored = snapshot.files.filter((file) => !file.omitted);
  const rows: { path: string; size?: number; icon: typeof Ban; note?: string }[] = [
    ...omitted.map((file) => ({
      ...file,
      icon: TriangleAlert,
      note: `Hash only. ${file.omitted}`,
    })),
    ...skipped.map(({ path, reason }) => ({ path, icon: Ban, note: `Left out. ${reason}` })),
    ...stored.map((file) => ({ ...file, icon: file.image ? ImageIcon : FileText })),
  ];
  const summary = [
    `${pluralize(stored.length, 'file')} to store`,
    omitted.length > 0 && `${formatCount(omitted.length)} with hash only`,
    skipped.length > 0 && `${formatCount(skipped.length)} left out`,
  ];
  const singleFile = rows.length === 1 ? stored[0] : undefined;

  return (
    <>
      {shrunkImage && (
        <Notice role="status" tone="accent" title="The image was compressed to fit in a record">
          From {formatSize(shrunkImage.originalSize)} to {formatSize(shrunkImage.file.size)}, at{' '}
          {shrunkImage.width} × {shrunkImage.height} pixels. Check that it is still legible.
        </Notice>
      )}
      <div className="overflow-hidden rounded-lg border border-line-strong">
        <p role="status" className="border-b bg-sunken px-3 py-2 text-xs font-medium">
          {summary.filter(Boolean).join(' · ')}
        </p>
        <div
          role="group"
          aria-label="Preview"
          tabIndex={0}
          className="max-h-[30dvh] overflow-y-auto -outline-offset-2"
        >
          <PagedList label="Files" noun="file" items={rows} initialCount={200} className="divide-y">
            {({ path, size, icon: Icon, note }, index) => (
              <li key={index} className="flex gap-2 px-3 py-1.5 text-xs">
                <Icon className={clsx('mt-px size-3.5!', note ? 'text-warn' : 'text-faint')} />
                <span className="flex min-w-0 flex-1 flex-wrap gap-x-3">
                  <span className="font-mono wrap-anywhere">
                    <RevealedText text={maskCredentials(path)} />
                  </span>
                  {note && <span className="text-warn">{note}</span>}
                </span>
                {size !== undefined && (
                  <span className="shrink-0 text-faint tabular-nums">{formatSize(size)}</span>
                )}
              </li>
            )}
          </PagedList>
          {singleFile?.image && <FileImage image={singleFile.image} label={singleFile.path} />}
        </div>
      </div>
    </>
  );
}
