import { clsx } from 'clsx';
import { CircleAlert, CloudUpload } from 'lucide-react';
import type { ReactNode } from 'react';
import { pluralize } from '#/core/utils/format-count.ts';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';
import { getFailedSteps, getPendingSteps } from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxState } from '#/dashboard/lib/outbox/use-outbox.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';

const OutboxDialog = lazyWithPreload(
  async () => (await import('./outbox-dialog.tsx')).OutboxDialog,
);

/** Shows every step of the entry `entryId`, or by default all pending and failed writes. */
export function showOutboxDialog(entryId?: string): void {
  void openDialog((close) => <OutboxDialog entryId={entryId} onClose={() => close()} />);
}

/** Counts the pending and failed writes of all tabs. Renders nothing when there are none. */
export function OutboxStatus(): ReactNode {
  const pendingCount = useOutboxState(({ entries }) => entries.flatMap(getPendingSteps).length);
  const failedCount = useOutboxState(({ entries }) => entries.flatMap(getFailedSteps).length);
  if (pendingCount + failedCount === 0) return null;
  const labels = [
    pendingCount > 0 && `${pluralize(pendingCount, 'write')} pending`,
    failedCount > 0 && `${pluralize(failedCount, 'write')} not saved`,
  ];
  return (
    <button
      type="button"
      onClick={() => showOutboxDialog()}
      className={clsx(
        'flex min-h-8 w-full cursor-pointer items-center gap-2 px-4 text-left text-xs font-medium tabular-nums lg:mx-3 lg:mb-2 lg:w-50 lg:rounded-lg lg:px-2.5 lg:py-1.5',
        // Most writes finish at once, so the pending state fades in late instead of flashing.
        failedCount > 0 ? 'bg-danger-wash text-danger' : 'animate-late bg-warn-wash text-warn',
      )}
    >
      {failedCount > 0 ? <CircleAlert /> : <CloudUpload />}
      {labels.filter(Boolean).join(', ')}
    </button>
  );
}
