import { zodResolver } from '@hookform/resolvers/zod';
import { useState, type ReactNode } from 'react';
import { Controller, useForm, useWatch } from 'react-hook-form';
import type { Pin } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { toSourceText, toSourceValue, type SourceText } from '#/core/records/source-text.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import { normalizeLineEndings, restoreLineEndings } from '#/core/utils/line-endings.ts';
import { createRecordStep } from '#/core/writes/save-record.ts';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { Form } from '#/dashboard/components/ui/form.tsx';
import { RestoredNotice } from '#/dashboard/features/drafts/components/draft-notice.tsx';
import { FormFooter } from '#/dashboard/features/drafts/components/form-footer.tsx';
import { OtherDrafts } from '#/dashboard/features/drafts/components/other-drafts.tsx';
import { useConcurrentEdit } from '#/dashboard/features/drafts/hooks/use-concurrent-edit.tsx';
import { useFormAutosave } from '#/dashboard/features/drafts/hooks/use-form-autosave.ts';
import { useFormWrite } from '#/dashboard/features/drafts/hooks/use-form-write.ts';
import {
  confirmMasks,
  getCredentialError,
} from '#/dashboard/features/drafts/utils/credential-checks.ts';
import { mergeSource } from '#/dashboard/features/sources/utils/merge-source.ts';
import {
  sourceDraftSchema,
  sourceFormSchema,
  type SourceValues,
} from '#/dashboard/features/sources/utils/source-values.ts';
import { getInitialValues, useFormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { CitingHandoffs } from './citing-handoffs.tsx';
import { ContentField } from './content-field.tsx';

interface SourceFormProps {
  initialValues: SourceValues;
  file?: File;
  onSaved: (pin: Pin) => void;
  onCancel: () => void;
}

export function SourceForm(props: SourceFormProps): ReactNode {
  const { initialValues, file, onSaved, onCancel } = props;
  const workspace = useWorkspace();
  const isNew = initialValues.base === 0;
  const draft = useFormDraft({ form: 'source', subject: initialValues.key }, sourceDraftSchema);
  const form = useForm({
    defaultValues: getInitialValues(draft, initialValues),
    resolver: zodResolver(sourceFormSchema),
  });
  const { control } = form;
  const isPristine = ({ key, format, text, base }: SourceValues): boolean =>
    key === initialValues.key &&
    format === initialValues.format &&
    normalizeLineEndings(text) === normalizeLineEndings(initialValues.text) &&
    base === initialValues.base;
  useFormAutosave(form, (values) =>
    isPristine(values) ? draft.remove() : draft.save(values.key, values),
  );

  const base = { key: initialValues.key, revision: useWatch({ control, name: 'base' }) };
  // The revision being replaced, whose line endings the saved text keeps.
  const [baseSource, setBaseSource] = useState<SourceText>(initialValues);
  const concurrentEdit = useConcurrentEdit(base, async (from, theirs) => {
    const merged = await mergeSource(from, theirs, form.getValues());
    if (!merged) return;
    setBaseSource(toSourceText(theirs.value));
    form.setValues(merged);
  });

  function onRefused(error: DeskError): boolean {
    const [issue] = error.details.issues ?? [];
    const isDuplicateKey = isNew && error.code === 'revision_conflict';
    if (!isDuplicateKey && !issue) return concurrentEdit.onConflict(error);
    const message = issue?.message ?? 'A record with this key exists already. Choose another key.';
    const field = isDuplicateKey || issue?.field === 'key' ? 'key' : 'text';
    form.setError(field, { message }, { shouldFocus: true });
    return true;
  }

  const write = useFormWrite({ draft, onRefused, onSaved });

  async function saveSource(values: SourceValues): Promise<void> {
    if (concurrentEdit.exists) return concurrentEdit.startMerge();
    if (isPristine(values)) {
      return form.setError('text', { message: 'Nothing has changed' }, { shouldFocus: true });
    }
    if (!(await confirmMasks({ 'The content': values.text }))) return;
    const { key, base: revision } = values;
    const text =
      baseSource.format === 'text' ? restoreLineEndings(values.text, baseSource.text) : values.text;
    draft.ensure(key, values);
    await write.submit(() =>
      createRecordStep(workspace, { key, revision }, toSourceValue({ ...values, text })),
    );
  }

  return (
    <Form
      aria-label={isNew ? 'New source' : `Revise ${maskCredentials(initialValues.key)}`}
      className="flex flex-col gap-4"
      onSubmit={() => void (write.isLocked ? write.resume() : form.handleSubmit(saveSource)())}
    >
      <RestoredNotice draft={draft} isLocked={write.isLocked} />
      <OtherDrafts current={draft} place={draft.target} />
      {isNew && (
        <Controller
          control={control}
          name="key"
          render={({ field, fieldState }) => (
            <Field
              label="Key"
              hint="Handoffs cite it by this name, which cannot change later."
              error={getCredentialError(field.value) ?? fieldState.error?.message}
            >
              {(control) => (
                <Input
                  {...control}
                  {...field}
                  readOnly={write.isLocked}
                  data-autofocus
                  spellCheck={false}
                  placeholder="doc:launch:plan"
                  className="font-mono text-sm!"
                />
              )}
            </Field>
          )}
        />
      )}
      <ContentField
        form={form}
        file={file}
        isLocked={write.isLocked}
        isUnsavedText={(text) => text.trim() !== '' && text !== initialValues.text}
      />
      {!isNew && <CitingHandoffs sourceKey={initialValues.key} />}
      {!write.isLocked && concurrentEdit.notice}
      <FormFooter
        draft={draft}
        write={write}
        action={
          isNew ? 'Save source' : `Save as r${Math.max(base.revision, initialValues.base) + 1}`
        }
        onCancel={onCancel}
      />
    </Form>
  );
}
