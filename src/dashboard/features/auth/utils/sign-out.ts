import { pluralize } from '#/core/utils/format-count.ts';
import { confirm } from '#/dashboard/components/ui/confirm.tsx';
import { getPendingSteps } from '#/dashboard/lib/outbox/outbox-entry.ts';
import { signOut, type Session } from '#/dashboard/lib/session/session.ts';

/** Removes the key, the loaded records and, after a warning, the drafts and pending writes. */
export async function confirmSignOut({ drafts, outbox }: Session): Promise<void> {
  const counts = {
    draft: drafts.names().length,
    'pending write': outbox.entries.flatMap(getPendingSteps).length,
  };
  const unsaved = Object.entries(counts).filter(([, count]) => count > 0);
  const isConfirmed =
    unsaved.length === 0 ||
    (await confirm({
      title: `Sign out and delete ${unsaved.map(([noun, count]) => pluralize(count, noun)).join(' and ')}?`,
      description: 'They have not been saved, and exist only in this browser.',
      confirmLabel: `Delete ${unsaved.map(([noun]) => `${noun}s`).join(', ')} and sign out`,
      isDestructive: true,
    }));
  if (!isConfirmed) return;
  drafts.clear();
  outbox.clear();
  signOut();
}
