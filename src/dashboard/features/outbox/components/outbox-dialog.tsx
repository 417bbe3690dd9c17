import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { WriteStep } from '#/core/writes/write-step.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { confirm } from '#/dashboard/components/ui/confirm.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import {
  ACTION_LABELS,
  getFailureReason,
  getRecordTitle,
  STORAGE_FULL_WARNING,
} from '#/dashboard/features/outbox/utils/describe-step.ts';
import {
  getFailedSteps,
  getPendingSteps,
  isPending,
  type OutboxEntry,
} from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxState } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useRecordHead, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';

/** In the order of the list. */
const OUTCOMES = {
  refused: { label: 'Not saved', tone: 'danger' },
  pending: { label: 'Pending', tone: 'warn' },
  skipped: { label: 'Skipped', tone: 'neutral' },
  saved: { label: 'Saved', tone: 'good' },
} as const;

const getOutcome = ({ result }: WriteStep): keyof typeof OUTCOMES => result?.outcome ?? 'pending';

interface OutboxDialogProps {
  entryId?: string;
  onClose: () => void;
}

export function OutboxDialog({ entryId, onClose }: OutboxDialogProps): ReactNode {
  const { outbox } = useSession();
  const state = useOutboxState((state) => state);
  const entries = state.entries.filter(({ id }) => !entryId || id === entryId);
  const pendingEntries = entries.filter(isPending);
  const failedSteps = entries.flatMap(getFailedSteps);
  const steps = entryId
    ? entries.flatMap((entry) => entry.steps)
    : [...failedSteps, ...entries.flatMap(getPendingSteps)];
  const error = pendingEntries.map(({ id }) => state.errors[id]).find(Boolean);

  async function cancelPending(): Promise<void> {
    if (await confirmCancel(pendingEntries)) for (const { id } of pendingEntries) outbox.cancel(id);
  }

  function dismissFailures(): void {
    outbox.dismissFailures(failedSteps.map(({ key }) => key));
    if (pendingEntries.length === 0) onClose();
  }

  const actions = (pendingEntries.length > 0 || failedSteps.length > 0) && (
    <>
      {failedSteps.length > 0 && (
        <Button size="md" onClick={dismissFailures}>
          Dismiss failures
        </Button>
      )}
      {pendingEntries.length > 0 && (
        <>
          <Button size="md" onClick={() => void cancelPending()}>
            Cancel pending
          </Button>
          <Button size="md" variant="primary" onClick={() => outbox.retryNow()}>
            Retry now
          </Button>
        </>
      )}
    </>
  );
  const durability = state.isStorageFull
    ? STORAGE_FULL_WARNING
    : 'Pending writes are kept in this browser, and any open tab sends them.';

  return (
    <Dialog
      title={entryId ? 'What happened to each handoff' : 'Pending writes'}
      description={pendingEntries.length > 0 && durability}
      size="md"
      onClose={onClose}
      actions={actions}
    >
      {error && <Notice tone="warn" title={error.message} />}
      {steps.length === 0 ? (
        <p className="text-soft">No write is pending.</p>
      ) : (
        <ul tabIndex={0} aria-label="Writes" className="divide-y rounded-lg border">
          {Object.keys(OUTCOMES).flatMap((outcome) =>
            steps
              .filter((step) => getOutcome(step) === outcome)
              .map((step) => <StepItem key={step.requestId} step={step} onNavigate={onClose} />),
          )}
        </ul>
      )}
    </Dialog>
  );
}

function confirmCancel(entries: OutboxEntry[]): Promise<boolean> {
  const mayBeSaved = entries.some(({ isValidated }) => isValidated);
  return confirm({
    title: 'Cancel the pending writes?',
    description: `${mayBeSaved ? 'A request that was already sent may still be saved.' : 'None has been sent.'} Their drafts and notes are kept.`,
    confirmLabel: 'Cancel writes',
    isDestructive: true,
  });
}

function StepItem({ step, onNavigate }: { step: WriteStep; onNavigate: () => void }): ReactNode {
  const recordTitle = useReplica((replica) => getRecordTitle(replica, step.key));
  const reason = useReplica((replica) => getFailureReason(replica, step));
  const exists = useRecordHead(step.key) !== undefined;
  const { label, tone } = OUTCOMES[getOutcome(step)];
  const title = <RevealedText text={recordTitle} />;
  const details = [ACTION_LABELS[step.action.kind].pending, reason];
  return (
    <li className="flex items-start gap-3 px-3 py-2">
      <div className="min-w-0 flex-1">
        <p className="line-clamp-2 wrap-anywhere">
          {exists ? (
            <Link href={urls.record(step.key)} onClick={onNavigate} className="hover:underline">
              {title}
            </Link>
          ) : (
            title
          )}
        </p>
        <p className="text-xs wrap-anywhere text-faint">{details.filter(Boolean).join(' · ')}</p>
      </div>
      <Badge tone={tone}>{label}</Badge>
    </li>
  );
}
