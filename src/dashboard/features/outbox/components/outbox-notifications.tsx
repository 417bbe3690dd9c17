import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { useTriageMutation } from '#/dashboard/features/outbox/hooks/use-triage-mutation.tsx';
import { useUndo } from '#/dashboard/features/outbox/hooks/use-undo.ts';
import {
  createResultToast,
  createRetryToast,
  RETRY_TOAST_ID,
} from '#/dashboard/features/outbox/utils/create-entry-toast.ts';
import { isDraftOpen } from '#/dashboard/lib/drafts/form-draft.ts';
import {
  getFailedSteps,
  isPending,
  type OutboxEntry,
} from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxState } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { dismissToast, toast } from '#/dashboard/stores/toast.ts';
import { showOutboxDialog } from './outbox-status.tsx';

/** Shows toasts for the outbox entries that this tab is responsible for. */
export function OutboxNotifications(): ReactNode {
  useResultToasts();
  useRetryToast();
  useUnloadWarning();
  return null;
}

/** An open form displays its own pending state and refusal. */
function isShownInForm({ source }: OutboxEntry): boolean {
  return source.type === 'form' && isDraftOpen(source.stamp);
}

function useResultToasts(): void {
  const { outbox, live } = useSession();
  const [, navigate] = useLocation();
  const undo = useUndo();
  const submitTriage = useTriageMutation();
  const entries = useOutboxState((state) => state.entries);
  const hasRows = useReplica(() => live.hasRows);
  const reportedCounts = useRef(new Map<string, number>());

  const reportEntry = useEffectEvent((entry: OutboxEntry) => {
    const { id, dismissedKeys } = entry;
    const hasFailures = getFailedSteps(entry).length > 0;
    const isDismissed = !hasFailures && dismissedKeys.length > 0;
    if (isDismissed) return dismissToast(id);
    // A cancelled entry is reported again when the steps that were in flight turn out saved.
    const savedCount = entry.steps.filter(({ result }) => result?.outcome === 'saved').length;
    if (reportedCounts.current.get(id) === savedCount) return;
    reportedCounts.current.set(id, savedCount);
    if (hasFailures && isShownInForm(entry)) return;
    toast(
      createResultToast(live.replica, entry, {
        onUndo: () => undo(id),
        onOpenRecord: (key) => navigate(urls.record(key)),
        onShowDetails: () => showOutboxDialog(id),
        onMarkReady: (key, revision) =>
          void submitTriage([{ key, revision, action: { kind: 'mark_ready' } }]),
      }),
    );
  });

  useEffect(() => {
    if (!hasRows) return;
    for (const entry of entries) {
      if (outbox.isOwnEntry(entry) && !isPending(entry)) reportEntry(entry);
    }
  }, [outbox, entries, hasRows]);
}

function useRetryToast(): void {
  const { outbox, live } = useSession();
  const state = useOutboxState((state) => state);
  const retrying = state.entries.filter(
    (entry) => isPending(entry) && state.errors[entry.id] && !isShownInForm(entry),
  );
  // The toast is shown again only if its content changes, so dismissing it outlasts a retry.
  const signature = retrying
    .map((entry) => [entry.id, entry.isValidated, entry.isUndoRequested])
    .join();
  const showToast = useEffectEvent(() =>
    toast(createRetryToast(live.replica, retrying, state, () => outbox.retryNow())),
  );
  useEffect(() => (signature ? showToast() : dismissToast(RETRY_TOAST_ID)), [signature]);
}

/** Asks before leaving while a pending write exists only in this tab's memory. */
function useUnloadWarning(): void {
  const isVolatile = useOutboxState(
    (state) => state.isStorageFull && state.entries.some(isPending),
  );
  useEffect(() => {
    if (!isVolatile) return;
    const onBeforeUnload = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', onBeforeUnload);
    return () => window.removeEventListener('beforeunload', onBeforeUnload);
  }, [isVolatile]);
}
