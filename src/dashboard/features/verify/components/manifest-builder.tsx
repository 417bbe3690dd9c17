import { zodResolver } from '@hookform/resolvers/zod';
import { Download } from 'lucide-react';
import { useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { FormProvider, useForm, useWatch } from 'react-hook-form';
import { useStore } from 'zustand';
import type { Pin } from '#/core/api/record.ts';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { projectSchema } from '#/core/handoffs/handoff-input.ts';
import { suggestName } from '#/core/handoffs/names.ts';
import { createManifest } from '#/core/manifests/check.ts';
import type { SelectedFiles } from '#/core/manifests/directory.ts';
import { type Manifest } from '#/core/manifests/manifest.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { createRecordStep } from '#/core/writes/save-record.ts';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import {
  RestoredNotice,
  StoreFullNotice,
} from '#/dashboard/features/drafts/components/draft-notice.tsx';
import { OtherDrafts } from '#/dashboard/features/drafts/components/other-drafts.tsx';
import { WriteNotice } from '#/dashboard/features/drafts/components/write-notice.tsx';
import { useFormAutosave } from '#/dashboard/features/drafts/hooks/use-form-autosave.ts';
import { useFormWrite } from '#/dashboard/features/drafts/hooks/use-form-write.ts';
import { confirmMasks } from '#/dashboard/features/drafts/utils/credential-checks.ts';
import { HashingProgress } from '#/dashboard/features/manifests/components/hashing-progress.tsx';
import { useHashing } from '#/dashboard/features/manifests/hooks/use-hashing.ts';
import type { SelectedFile } from '#/dashboard/features/manifests/utils/file-selection.ts';
import {
  EMPTY_VALUES,
  formatManifestKey,
  getTextFields,
  manifestValuesSchema,
  toClaims,
  type ManifestValues,
} from '#/dashboard/features/verify/utils/manifest-values.ts';
import {
  createFormSchema,
  getContentIssues,
  getNameIssues,
} from '#/dashboard/features/verify/utils/validation.ts';
import { downloadText } from '#/dashboard/lib/download.ts';
import { formResetCounts, useFormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { isSubmitChord } from '#/dashboard/lib/keyboard.ts';
import { useRecordHead } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { BriefFields } from './brief-fields.tsx';
import { DirectoryField } from './directory-field.tsx';
import { ItemsEditor } from './items-editor.tsx';
import { RecordNameFields } from './record-name-fields.tsx';

interface ManifestBuilderProps {
  /** The form shows a project input unless this is a valid project name. */
  project?: string;
  onSaved: (pin: Pin) => void;
}

/** Builds and saves a manifest. It renders no <form> element, so that it can be nested in one. */
export function ManifestBuilder(props: ManifestBuilderProps): ReactNode {
  return <ManifestForm key={useStore(formResetCounts).manifest} {...props} />;
}

function ManifestForm({ project: projectProp, onSaved }: ManifestBuilderProps): ReactNode {
  const { workspace, live } = useSession();
  const draft = useFormDraft({ form: 'manifest', subject: '' }, manifestValuesSchema);
  const write = useFormWrite({ draft, onSaved });
  const hashing = useHashing<Manifest>();
  const [selection, setSelection] = useState<SelectedFiles<SelectedFile>>();
  const [defaultId, setDefaultId] = useState('');
  const lastAction = useRef<'save' | 'download'>(undefined);
  const container = useRef<HTMLDivElement>(null);
  const saveButton = useRef<HTMLButtonElement>(null);

  const paths = useMemo(() => selection && [...selection.files.keys()], [selection]);
  const fixedProject = projectSchema.safeParse(projectProp).data;
  const resolveName = (project: string, id: string) => ({
    project: fixedProject ?? project,
    id: id || defaultId,
  });

  const schema = createFormSchema((values) => {
    const issues = getContentIssues(values, paths);
    // A download needs no record name, and a pending save must not conflict with its own record.
    if (lastAction.current !== 'save' || write.isLocked) return issues;
    const name = resolveName(values.project, values.id);
    return [...issues, ...getNameIssues({ ...values, ...name }, live.replica)];
  });
  const form = useForm({
    defaultValues: draft.restored?.content ?? EMPTY_VALUES,
    resolver: zodResolver(schema),
    shouldFocusError: false,
  });
  const { trigger, formState } = form;
  const { errors, isSubmitted, isSubmitSuccessful, submitCount } = formState;

  const name = resolveName(...useWatch({ control: form.control, name: ['project', 'id'] }));
  const key = formatManifestKey(name);
  const head = useRecordHead(key);
  const existing = write.isLocked ? undefined : head;

  // Rules span several fields and inputs outside the form, so any change revalidates every field.
  useFormAutosave(form, (values) => {
    if (isJsonEqual(values, EMPTY_VALUES)) draft.remove();
    else draft.save(values.id, values);
    hashing.reset();
    if (isSubmitted) void trigger();
  });
  useEffect(() => {
    if (lastAction.current) void trigger();
  }, [trigger, paths, existing]);

  // The drop zone is not a registered field, so the first error is found in document order.
  useEffect(() => {
    if (submitCount === 0 || isSubmitSuccessful) return;
    container.current?.querySelector<HTMLElement>('[data-invalid] button, [aria-invalid]')?.focus();
  }, [submitCount, isSubmitSuccessful]);

  async function buildManifest(values: ManifestValues): Promise<void> {
    if (!selection || !(await confirmMasks(getTextFields(values)))) return;
    const isDownload = lastAction.current === 'download';
    const manifest = await hashing.start((hashFiles) =>
      createManifest(selection.files, toClaims(values), hashFiles),
    );
    if (!manifest) return;
    if (isDownload) return downloadText('manifest.json', `${JSON.stringify(manifest, null, 2)}\n`);
    const revision = existing?.revision ?? 0;
    draft.ensure(name.id, { ...values, id: name.id });
    await write.submit(() => createRecordStep(workspace, { key, revision }, manifest));
  }

  function submit(action: 'save' | 'download'): void {
    if (action === 'save' && write.isLocked) return write.resume();
    lastAction.current = action;
    void form.handleSubmit(buildManifest)();
  }

  const isBusy = hashing.state.phase === 'running' || write.isPending;
  return (
    <div
      ref={container}
      className="@container flex min-w-0 flex-col gap-6"
      onKeyDown={(event) => {
        if (!isSubmitChord(event)) return;
        event.preventDefault();
        event.stopPropagation();
        // Moving focus first blurs an evidence input, which adds its text to the item.
        flushSync(() => saveButton.current?.focus());
        saveButton.current?.click();
      }}
    >
      <RestoredNotice draft={draft} isLocked={write.isLocked} />
      <OtherDrafts current={draft} place={draft.target} />
      <fieldset disabled={write.isLocked} className="flex min-w-0 flex-col gap-6 **:scroll-mb-20">
        <DirectoryField
          selection={selection}
          error={errors.root?.message}
          onChange={(selectedFiles, directoryName = '') => {
            setDefaultId(suggestName(directoryName, '', () => false));
            setSelection(selectedFiles);
            hashing.reset();
          }}
        />
        <Field
          label="Revision"
          hint={
            <>
              A version, or the full commit hash from <code>git rev-parse HEAD</code>. It must match
              exactly when checked.
            </>
          }
          error={errors.revision?.message}
        >
          {(control) => (
            <Input
              {...control}
              {...form.register('revision')}
              spellCheck={false}
              className="font-mono text-sm!"
            />
          )}
        </Field>
        <FormProvider {...form}>
          <Section title="Items: each one that is done needs a file as evidence">
            <ItemsEditor paths={paths} />
          </Section>
          <BriefFields />
          <hr />
          <RecordNameFields
            defaultId={defaultId}
            hasProjectField={!fixedProject}
            existing={existing}
          />
        </FormProvider>
      </fieldset>

      <div className="sticky bottom-0 flex flex-col gap-4 border-t bg-surface py-3 in-[dialog]:-bottom-5 in-[dialog]:-mb-5 in-[dialog]:bg-raised">
        <StoreFullNotice draft={draft} />
        {hashing.state.phase === 'failed' && (
          <ErrorNotice title="Could not make the manifest" error={hashing.state.error} />
        )}
        <WriteNotice write={write} />
        <div className="flex flex-wrap items-center gap-2">
          <Button
            ref={saveButton}
            variant="primary"
            shortcut="Mod+Enter"
            size="md"
            disabledReason={getReadOnlyReason(workspace)}
            isPending={isBusy}
            onClick={() => submit('save')}
          >
            Save manifest
          </Button>
          <Button
            size="md"
            icon={Download}
            disabledReason={isBusy ? 'Wait for the files to be read.' : undefined}
            onClick={() => submit('download')}
          >
            Download
          </Button>
          <HashingProgress hashing={hashing} onCancel={() => saveButton.current?.focus()} />
        </div>
      </div>
    </div>
  );
}
