import { useState, type ReactNode } from 'react';
import { FormProvider, useForm } from 'react-hook-form';
import { useLocation } from 'wouter';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { Form } from '#/dashboard/components/ui/form.tsx';
import { RestoredNotice } from '#/dashboard/features/drafts/components/draft-notice.tsx';
import { FormFooter } from '#/dashboard/features/drafts/components/form-footer.tsx';
import { OtherDrafts } from '#/dashboard/features/drafts/components/other-drafts.tsx';
import { useFormAutosave } from '#/dashboard/features/drafts/hooks/use-form-autosave.ts';
import { LockContext } from '#/dashboard/features/handoff-editor/hooks/use-field.ts';
import { useSaveHandoff } from '#/dashboard/features/handoff-editor/hooks/use-save-handoff.ts';
import {
  formValuesSchema,
  getDefaultValues,
  type FormTarget,
} from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { createResolver } from '#/dashboard/features/handoff-editor/utils/validation.ts';
import { useActions } from '#/dashboard/lib/actions.ts';
import { getInitialValues, useFormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { isEscapeFromText } from '#/dashboard/lib/keyboard.ts';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { toast } from '#/dashboard/stores/toast.ts';
import { AllDrafts } from './all-drafts.tsx';
import { CloseOriginalField, CorrectionDiff } from './correction-review.tsx';
import { ExpiryField } from './expiry-field.tsx';
import { CorrectsField, EvidenceField } from './pin-fields.tsx';
import { IdField, OwnerField, ProjectField, StatusField } from './property-fields.tsx';
import { StoredNotices } from './stored-notices.tsx';
import { TextField } from './text-field.tsx';

const SUBMIT_LABELS = { new: 'File handoff', edit: 'Save changes', correct: 'File correction' };
const COLUMN_CLASS = 'mx-auto w-full max-w-5xl px-4 md:px-8';

/** Creates, edits or corrects a handoff. */
export function HandoffForm({ target }: { target: FormTarget }): ReactNode {
  const { mode } = target;
  const { live } = useSession();
  const [, navigate] = useLocation();
  const listParams = useListParams();
  const subject = target.mode === 'new' ? target.project : target.stored.key;
  const draft = useFormDraft({ form: mode, subject }, formValuesSchema);
  const [defaultValues] = useState(() => getDefaultValues(target));
  const form = useForm({
    defaultValues: getInitialValues(draft, defaultValues),
    resolver: createResolver(live),
  });
  useFormAutosave(form, (values) =>
    isJsonEqual(values, defaultValues) ? draft.remove() : draft.save(values.summary, values),
  );
  const { write, submit, conflictNotice } = useSaveHandoff(target, form, draft);

  function closeForm(): void {
    if (draft.state.getState() === 'kept') {
      toast({ title: 'Draft kept', description: 'It is back when you open this form again.' });
    }
    if (target.mode !== 'new') navigate(urls.handoff(target, listParams));
    else navigate(target.project ? urls.list({ project: target.project }) : urls.inbox());
  }

  useActions([
    { group: 'Form', label: SUBMIT_LABELS[mode], keys: ['Mod+Enter'], run: () => void submit() },
    { group: 'Form', label: 'Leave, keeping the draft', keys: ['Escape'], run: closeForm },
  ]);

  return (
    <FormProvider {...form}>
      <LockContext value={write.isLocked}>
        <Form className="flex min-w-0 flex-1 flex-col" onSubmit={() => void submit()}>
          <div
            className="relative min-h-0 flex-1 overflow-y-auto"
            onKeyDown={(event) => isEscapeFromText(event) && closeForm()}
          >
            <div
              className={`${COLUMN_CLASS} grid gap-x-10 gap-y-5 py-6 md:grid-cols-[1fr_15rem] md:py-8`}
            >
              <div className="col-span-full flex min-w-0 flex-col gap-3 empty:hidden">
                <RestoredNotice draft={draft} isLocked={write.isLocked} />
                {target.mode !== 'new' && <StoredNotices stored={target.stored} />}
              </div>
              <div className="flex min-w-0 flex-col gap-5">
                <TextField name="summary" />
                <TextField name="reason" />
                <TextField name="next_step" />
                <CorrectsField isRequired={mode === 'correct'} />
                <EvidenceField ownKey={mode === 'edit' ? subject : undefined} />
                {mode === 'correct' && <CorrectionDiff />}
              </div>
              <div className="flex min-w-0 flex-col gap-5">
                <ProjectField isFixed={mode !== 'new'} />
                <IdField isFixed={mode === 'edit'} submittedKey={write.submittedKey} />
                <OwnerField />
                {mode !== 'correct' && <StatusField />}
                <ExpiryField />
                {mode === 'correct' && <CloseOriginalField originalKey={subject} />}
              </div>
              <div className="col-span-full flex min-w-0 flex-col gap-3 pt-3 empty:hidden">
                {mode === 'new' ? (
                  <AllDrafts current={draft} />
                ) : (
                  <OtherDrafts current={draft} place={draft.target} />
                )}
              </div>
            </div>
          </div>
          <div className="border-t py-3">
            <FormFooter
              draft={draft}
              write={write}
              action={SUBMIT_LABELS[mode]}
              onCancel={closeForm}
              className={COLUMN_CLASS}
            >
              {conflictNotice}
            </FormFooter>
          </div>
        </Form>
      </LockContext>
    </FormProvider>
  );
}
