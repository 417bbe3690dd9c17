import type { ReactNode } from 'react';
import { formatCount } from '#/core/utils/format-count.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import type { Hashing } from '#/dashboard/features/manifests/hooks/use-hashing.ts';

const formatMegabytes = (bytes: number): string => formatCount(Math.ceil(bytes / 1e6));

export function HashingProgress({
  hashing,
  onCancel,
}: {
  hashing: Pick<Hashing<unknown>, 'state' | 'cancel'>;
  onCancel: () => void;
}): ReactNode {
  const { state } = hashing;
  if (state.phase === 'cancelled') {
    return (
      <p role="status" className="text-faint">
        Cancelled before every file was read.
      </p>
    );
  }
  if (state.phase !== 'running') return null;

  const { progress } = state;
  const percent = progress?.bytes ? Math.floor((100 * progress.bytesDone) / progress.bytes) : 0;
  return (
    <div className="flex flex-1 basis-64 animate-late items-center gap-3">
      <div
        role="progressbar"
        aria-label="Hashing"
        aria-valuenow={percent}
        className="h-1.5 flex-1 overflow-hidden rounded-full bg-pressed"
      >
        <div className="h-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </div>
      <span className="text-xs text-faint tabular-nums">
        {progress
          ? `${formatMegabytes(progress.bytesDone)} of ${formatMegabytes(progress.bytes)} MB`
          : 'Finding the files…'}
      </span>
      <Button
        onClick={() => {
          hashing.cancel();
          onCancel();
        }}
      >
        Cancel
      </Button>
    </div>
  );
}
