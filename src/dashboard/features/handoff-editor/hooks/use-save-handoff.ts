import { useRef, type ReactNode } from 'react';
import { useWatch, type UseFormReturn } from 'react-hook-form';
import { useLocation } from 'wouter';
import { formatHandoffKey } from '#/core/handoffs/handoff.ts';
import { getDependents } from '#/core/replica/dependents.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import { useConcurrentEdit } from '#/dashboard/features/drafts/hooks/use-concurrent-edit.tsx';
import { useFormWrite, type FormWrite } from '#/dashboard/features/drafts/hooks/use-form-write.ts';
import { confirmMasks } from '#/dashboard/features/drafts/utils/credential-checks.ts';
import {
  FIELD_NAMES,
  type FormTarget,
  type FormValues,
} from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { mergeEdit } from '#/dashboard/features/handoff-editor/utils/merge-edit.ts';
import {
  DUPLICATE_ID_MESSAGE,
  isUnchanged,
  toHandoffFields,
} from '#/dashboard/features/handoff-editor/utils/validation.ts';
import { FIELD_LABELS } from '#/dashboard/features/handoffs/utils/handoff-value.ts';
import { confirmCascade } from '#/dashboard/features/outbox/hooks/use-triage-mutation.tsx';
import type { FormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { toast } from '#/dashboard/stores/toast.ts';

interface SaveHandoff {
  write: FormWrite;
  submit: () => Promise<void>;
  /** The notice that another user has saved a newer revision. */
  conflictNotice: ReactNode;
}

/** Validates the form, asks for confirmations, submits it and navigates to the saved handoff. */
export function useSaveHandoff(
  target: FormTarget,
  form: UseFormReturn<FormValues>,
  draft: FormDraft<FormValues>,
): SaveHandoff {
  const { live } = useSession();
  const [, navigate] = useLocation();
  const listParams = useListParams();
  const base = useWatch({ control: form.control, name: 'base' });
  const basePin = { key: target.mode === 'edit' ? target.stored.key : '', revision: base };
  const concurrentEdit = useConcurrentEdit(basePin, async (from, theirs) => {
    const merged = await mergeEdit(from, theirs, form.getValues());
    if (!merged) return;
    form.setValues(merged);
    form.setFocus('summary');
  });

  function onRefused(error: DeskError): boolean {
    const isDuplicateId = error.code === 'revision_conflict' && base === 0;
    const issues = isDuplicateId
      ? [{ field: 'id', message: DUPLICATE_ID_MESSAGE }]
      : (error.details.issues ?? []);
    const fieldErrors = FIELD_NAMES.flatMap((name) => {
      const fieldIssues = issues.filter(({ field }) => field.split('.')[0] === name);
      return fieldIssues.length > 0
        ? [{ name, message: fieldIssues.map(({ message }) => message).join(' ') }]
        : [];
    });
    for (const [index, { name, message }] of fieldErrors.entries()) {
      form.setError(name, { message }, { shouldFocus: index === 0 });
    }
    return fieldErrors.length > 0 || concurrentEdit.onConflict(error);
  }

  const write = useFormWrite({
    draft,
    onRefused,
    onSaved: ({ key }) =>
      navigate(urls.record(key, target.mode === 'new' ? undefined : listParams), { replace: true }),
  });

  async function saveHandoff(values: FormValues): Promise<void> {
    if (concurrentEdit.exists) return concurrentEdit.startMerge();
    if (isUnchanged(target, values)) return toast({ title: 'Nothing has changed' });
    const fields = toHandoffFields(live.replica, values);
    const texts = (['summary', 'reason', 'next_step', 'review_owner'] as const).map(
      (name) => [FIELD_LABELS[name], fields[name]] as const,
    );
    if (!(await confirmMasks(Object.fromEntries(texts)))) return;

    const key = formatHandoffKey(fields);
    const closeOriginal = (values.closesOriginal && values.corrects) || undefined;
    const replaced = base > 0 ? { key, revision: base } : closeOriginal;
    const cascadesPins = await confirmCascade(
      replaced ? getDependents(live.replica, [replaced]) : [],
    );
    if (cascadesPins === undefined) return;

    draft.ensure(fields.summary, form.getValues());
    const action = { kind: 'save_handoff', value: fields } as const;
    await write.submit(() => ({ key, revision: base, action }), { closeOriginal, cascadesPins });
  }

  const isSubmitting = useRef(false);
  async function submit(): Promise<void> {
    if (write.isLocked) return write.resume();
    if (isSubmitting.current) return;
    isSubmitting.current = true;
    await form
      .handleSubmit(saveHandoff)()
      .finally(() => (isSubmitting.current = false));
  }

  return { write, submit, conflictNotice: !write.isLocked && concurrentEdit.notice };
}
