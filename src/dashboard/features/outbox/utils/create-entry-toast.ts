import { formatPin } from '#/core/api/record.ts';
import { allowsNote } from '#/core/handoffs/review-note.ts';
import type { Replica } from '#/core/replica/replica.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { getWrittenRevision, type WriteStep } from '#/core/writes/write-step.ts';
import { getPendingSteps, type OutboxEntry } from '#/dashboard/lib/outbox/outbox-entry.ts';
import type { OutboxState } from '#/dashboard/lib/outbox/outbox-queue.ts';
import type { Toast } from '#/dashboard/stores/toast.ts';
import {
  ACTION_LABELS,
  getFailureReason,
  getPendingReason,
  getRecordTitle,
} from './describe-step.ts';

export interface ToastHandlers {
  onUndo: () => void;
  onOpenRecord: (key: string) => void;
  onShowDetails: () => void;
  onMarkReady: (key: string, revision: number) => void;
}

/** Successful triage toasts replace one another, so that fast triage does not stack them. */
const TRIAGE_TOAST_ID = 'triage-saved';

/** One toast covers all retries, so that triage during an outage does not stack them. */
export const RETRY_TOAST_ID = 'outbox-retry';

/** Describes the `entries` that are waiting for a retry. */
export function createRetryToast(
  replica: Replica,
  entries: readonly OutboxEntry[],
  { errors, isStorageFull }: Pick<OutboxState, 'errors' | 'isStorageFull'>,
  onRetry: () => void,
): Toast {
  const mayBeSaved = entries.some(({ isValidated }) => isValidated);
  const sentences = [
    entries.map(({ id }) => errors[id]?.message).at(-1),
    entries.some(({ isUndoRequested }) => isUndoRequested) && 'Undo follows once it is saved.',
    getPendingReason(mayBeSaved, isStorageFull),
  ];
  return {
    id: RETRY_TOAST_ID,
    tone: 'warn',
    title: mayBeSaved ? 'Outcome unknown' : 'Waiting to send',
    subject: getSubject(replica, entries.flatMap(getPendingSteps)),
    description: sentences.filter(Boolean).join(' '),
    action: { label: 'Retry', run: onRetry },
  };
}

/** Describes an entry whose steps all have a result. */
export function createResultToast(
  replica: Replica,
  entry: OutboxEntry,
  handlers: ToastHandlers,
): Toast {
  const { source, steps } = entry;
  if (steps.some(({ result }) => result?.outcome !== 'saved')) {
    return createFailureToast(replica, entry, handlers);
  }
  const [first] = steps as [WriteStep];
  if (source.type === 'form') return createFormToast(replica, first, handlers);

  const { kind } = first.action;
  const closesOriginal = source.type === 'follow_up' && kind === 'close';
  const selected = steps.filter(({ action }) => action.kind !== 'cascade');
  const cascadedCount =
    source.type === 'follow_up' && !closesOriginal ? steps.length : steps.length - selected.length;
  const cascadeNote =
    cascadedCount > 0 && `Carried the pins of ${pluralize(cascadedCount, 'handoff')} along.`;
  if (source.type === 'follow_up') {
    const title = [closesOriginal && 'Closed the original.', cascadeNote].filter(Boolean).join(' ');
    return { id: entry.id, tone: 'good', title };
  }

  const warnings = kind === 'continue' ? getContinueWarnings(replica, selected) : [];
  return {
    id: TRIAGE_TOAST_ID,
    tone: 'good',
    title: ACTION_LABELS[kind].saved,
    subject: getSubject(replica, selected),
    description: [cascadeNote, ...warnings].filter(Boolean).join(' '),
    action:
      source.type === 'triage' ? { label: 'Undo', shortcut: 'u', run: handlers.onUndo } : undefined,
  };
}

function createFormToast(replica: Replica, step: WriteStep, handlers: ToastHandlers): Toast {
  const { key } = step;
  const id = 'form-saved';
  const revision = getWrittenRevision(step);
  if (!revision) {
    const description = `${key} already has this content, so it stays at r${step.revision}.`;
    return { id, title: 'Nothing has changed', description };
  }
  const handoff = replica.rows.get(key)?.handoff;
  if (!handoff) return { id, tone: 'good', title: `Saved ${formatPin({ key, revision })}` };

  const isEdit = revision > 1;
  const canMarkReady = isEdit && allowsNote(handoff.status);
  return {
    id,
    tone: 'good',
    title: isEdit ? 'Changes saved' : handoff.corrects ? 'Correction filed' : 'Handoff filed',
    subject: handoff.summary,
    action: canMarkReady
      ? { label: 'Mark ready', run: () => handlers.onMarkReady(key, revision) }
      : undefined,
  };
}

function createFailureToast(
  replica: Replica,
  { id, source, steps }: OutboxEntry,
  { onOpenRecord, onShowDetails }: ToastHandlers,
): Toast {
  const {
    saved = [],
    refused = [],
    skipped = [],
  } = Object.groupBy(steps, ({ result }) => result?.outcome ?? 'pending');
  const [failure] = refused;
  if (source.type === 'form' && !failure) {
    return { id, title: 'Cancelled', description: 'Your draft is kept.' };
  }
  if (failure && (steps.length === 1 || source.type === 'follow_up')) {
    const followUpTitle =
      failure.action.kind === 'close' ? 'The original is still open' : 'Some pins were left stale';
    const isForm = source.type === 'form';
    return {
      id,
      tone: 'danger',
      title: source.type === 'follow_up' ? followUpTitle : 'Not saved',
      subject: getRecordTitle(replica, failure.key),
      description: `${getFailureReason(replica, failure)}${isForm ? ' Your draft is kept.' : ''}`,
      action: replica.revisions.get(failure.key) && {
        label: 'Open',
        run: () => onOpenRecord(failure.key),
      },
    };
  }

  const counts = [
    `${saved.length} saved`,
    refused.length > 0 && `${refused.length} not saved`,
    skipped.length > 0 && `${skipped.length} skipped`,
  ];
  return {
    id: failure ? id : TRIAGE_TOAST_ID,
    tone: failure ? 'danger' : 'good',
    title: `${pluralize(steps.length, 'handoff')}: ${counts.filter(Boolean).join(', ')}`,
    action: { label: 'See each', run: onShowDetails },
  };
}

function getContinueWarnings(replica: Replica, steps: WriteStep[]): string[] {
  const flags = new Set(steps.flatMap(({ key }) => replica.rows.get(key)?.attention ?? []));
  return [
    ...(flags.has('evidence_changed') || flags.has('evidence_missing')
      ? ['Agents get no handoff with stale evidence until it is re-pinned.']
      : []),
    ...(flags.has('expired') ? ['Agents get no expired handoff until it is extended.'] : []),
  ];
}

function getSubject(replica: Replica, steps: WriteStep[]): string {
  const [first] = steps;
  return first && steps.length === 1
    ? getRecordTitle(replica, first.key)
    : pluralize(steps.length, 'handoff');
}
