import { useEffect, useEffectEvent, useState } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { confirm } from '#/dashboard/components/ui/confirm.tsx';
import { acknowledgeWholeWorkspace } from '#/dashboard/features/auth/components/acknowledgement.tsx';
import type { FormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import {
  findFormEntry,
  getFailedSteps,
  getSavedPin,
  isPending,
  isPendingOrSaved,
  type OutboxEntry,
  type OutboxRequest,
  type StepRequest,
} from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxMutation, useOutboxState } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

interface FormWriteOptions {
  draft: FormDraft;
  /** Called only while the form is mounted. The replica has the new revision by then. */
  onSaved: (saved: Pin) => void;
  /** Returns true if the form displays this refusal itself. */
  onRefused?: (error: DeskError) => boolean;
}

export interface FormWrite {
  draft: FormDraft;
  /** The outbox entry that is saving the form's content. */
  pendingEntry?: OutboxEntry;
  /** The key under which the form's content is being saved, or was saved. */
  submittedKey?: string;
  /** The record that another tab made from this draft, or from a fork of it. */
  savedElsewhere?: Pin;
  /** Why the last write was refused. */
  error?: DeskError;
  isPending: boolean;
  /** The form must not change, because its content is, or may become, the saved revision. */
  isLocked: boolean;
  /** Adds the step to the outbox. `createStep` validates, and throws a DeskError to refuse. */
  submit: (createStep: () => StepRequest, followUp?: OutboxRequest['followUp']) => Promise<void>;
  /** What the save button does while the form is locked. */
  resume: () => void;
}

/** Connects a form to the outbox entry of its draft, whichever tab or page load submitted it. */
export function useFormWrite({ draft, onSaved, onRefused }: FormWriteOptions): FormWrite {
  const { workspace, outbox } = useSession();
  const { mutate } = useOutboxMutation();
  const [error, setError] = useState<DeskError>();
  const entry = useOutboxState(({ entries }) => findFormEntry(entries, draft.stamp));
  const creatingEntry = useOutboxState(({ entries }) => findCreatingEntry(entries, draft));
  const pendingEntry = entry && isPending(entry) ? entry : undefined;
  const isRetrying = useOutboxState(({ errors }) => Boolean(entry && errors[entry.id]));
  const saved = entry && getSavedPin(entry);
  const isOwnEntry = entry !== undefined && outbox.isOwnEntry(entry);

  function showRefusal(refusal: DeskError): void {
    setError(onRefused?.(refusal) ? undefined : refusal);
  }

  const handleResult = useEffectEvent(() => {
    if (saved && isOwnEntry) {
      draft.remove();
      return onSaved(saved);
    }
    const [failed] = entry ? getFailedSteps(entry) : [];
    if (failed?.result?.outcome !== 'refused') return;
    const { code, message, details } = failed.result.error;
    showRefusal(new DeskError(code, message, details));
    outbox.dismissFailures([failed.key]);
  });
  useEffect(() => handleResult(), [entry]);

  // A reload runs no cleanup, so the mark outlasts only a page that closed on this form.
  const hasPendingEntry = pendingEntry !== undefined;
  useEffect(() => {
    draft.setPending(hasPendingEntry);
    return () => draft.setPending(false);
  }, [draft, hasPendingEntry]);

  const savedElsewhere =
    isOwnEntry && saved ? undefined : (saved ?? (creatingEntry && getSavedPin(creatingEntry)));

  const submit: FormWrite['submit'] = async (createStep, followUp) => {
    setError(undefined);
    if (!(await acknowledgeWholeWorkspace(workspace.principal))) return;
    if (creatingEntry && !(await confirmDuplicate(creatingEntry))) return;
    const { stamp, lineage } = draft;
    // A second click, or another tab, may have submitted this draft while a dialog was open.
    if (!stamp || !lineage || draft.isSubmitted) return;
    try {
      const source = { type: 'form', stamp, lineage } as const;
      mutate({ source, steps: [createStep()], followUp }, { onError: showRefusal });
    } catch (refusal) {
      showRefusal(toDeskError(refusal));
    }
  };

  return {
    draft,
    pendingEntry,
    submittedKey: pendingEntry?.steps[0]?.key ?? saved?.key,
    savedElsewhere,
    error,
    isPending: pendingEntry !== undefined && !isRetrying,
    isLocked: pendingEntry !== undefined || saved !== undefined,
    submit,
    resume: () => (saved ? onSaved(saved) : outbox.retryNow()),
  };
}

/** Returns the entry that creates a record from another version of `draft`. */
function findCreatingEntry(entries: OutboxEntry[], draft: FormDraft): OutboxEntry | undefined {
  return entries.findLast((entry) => {
    const { source, steps } = entry;
    const isFork =
      source.type === 'form' && source.lineage === draft.lineage && source.stamp !== draft.stamp;
    return isFork && steps[0]?.revision === 0 && isPendingOrSaved(entry);
  });
}

function confirmDuplicate({ steps: [step] }: OutboxEntry): Promise<boolean> {
  return confirm({
    title: 'Save this draft a second time?',
    description: `Another tab submitted a version of it as ${step?.key}. Saving makes a separate record.`,
    confirmLabel: 'Save separately',
  });
}
