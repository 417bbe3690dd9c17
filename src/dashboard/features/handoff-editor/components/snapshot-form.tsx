import { zodResolver } from '@hookform/resolvers/zod';
import { Files, FolderOpen } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { commandSchema } from '#/core/api/wire.ts';
import { SNAPSHOT_PREFIX } from '#/core/snapshots/keys.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { FileButton } from '#/dashboard/components/ui/file-button.tsx';
import { Form } from '#/dashboard/components/ui/form.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { useEvidenceWrite } from '#/dashboard/features/handoff-editor/hooks/use-evidence-write.ts';
import { useSnapshotPreview } from '#/dashboard/features/handoff-editor/hooks/use-snapshot-preview.ts';
import { suggestSnapshotKey } from '#/dashboard/features/handoff-editor/utils/evidence-keys.ts';
import type { AddedEvidence } from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import {
  readPickedFiles,
  type FileSelection,
} from '#/dashboard/features/manifests/utils/file-selection.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import type { ResolveDialog } from '#/dashboard/stores/dialogs.ts';
import { PickerFooter } from './picker-footer.tsx';
import { SnapshotPreviewList } from './snapshot-preview-list.tsx';

const snapshotFormSchema = z.object({
  key: commandSchema.shape.key.regex(
    new RegExp(`^${SNAPSHOT_PREFIX}.`),
    `Start the key with "${SNAPSHOT_PREFIX}", followed by a name.`,
  ),
});

const NO_CONTENT_REASON = 'No file can be stored, so the snapshot would be empty.';

interface SnapshotFormProps {
  project: string;
  selection?: FileSelection;
  onSelect: (selection: FileSelection) => void;
  onResolve: ResolveDialog<AddedEvidence>;
}

/** Previews the selected files, and saves them as one snapshot. */
export function SnapshotForm(props: SnapshotFormProps): ReactNode {
  const { project, selection, onSelect, onResolve } = props;
  const { live } = useSession();
  const { findPending, createRecord } = useEvidenceWrite();
  const { preview, error } = useSnapshotPreview(selection);
  const isTaken = (key: string): boolean =>
    Boolean(live.replica.revisions.get(key) ?? findPending(key));
  const suggestKey = (): string =>
    selection ? suggestSnapshotKey(live.replica, project, selection, isTaken) : '';
  const form = useForm({
    defaultValues: { key: suggestKey() },
    resolver: zodResolver(snapshotFormSchema),
  });
  const { errors, isSubmitting, isDirty } = form.formState;

  const updateKey = useEffectEvent(() => {
    if (!isDirty) form.resetField('key', { defaultValue: suggestKey() });
  });
  useEffect(() => updateKey(), [selection]);

  const isEmpty = preview?.snapshot.files.every((file) => file.omitted);
  const disabledReason = !selection
    ? 'Choose files first.'
    : (error?.message ??
      (!preview ? 'The files are still being read.' : isEmpty ? NO_CONTENT_REASON : undefined));

  async function saveSnapshot({ key }: { key: string }): Promise<void> {
    const showError = (message: string): void =>
      form.setError('key', { message }, { shouldFocus: true });
    if (isTaken(key))
      return showError('A record with this key exists already. Choose another key.');
    try {
      const pending = await createRecord(key, preview?.snapshot);
      if (pending) onResolve(pending);
    } catch (refusal) {
      showError(toDeskError(refusal).message);
    }
  }

  function selectFiles(files: File[]): void {
    const picked = readPickedFiles(files);
    if (picked) onSelect(picked);
  }

  return (
    <Form
      aria-label="New snapshot"
      className="flex flex-col gap-4"
      onSubmit={() => void (disabledReason || isSubmitting || form.handleSubmit(saveSnapshot)())}
    >
      <div
        className={`flex flex-wrap items-center gap-2 rounded-lg border border-dashed border-line-strong px-3 ${selection ? 'py-2' : 'flex-col py-10 text-center'}`}
      >
        <p className={`text-soft ${selection ? 'flex-1 basis-56 text-xs' : 'mb-1'}`}>
          {selection
            ? 'Drop, paste or choose again to replace these files.'
            : 'Drop files or a directory, or paste a screenshot.'}
        </p>
        <div className="flex flex-wrap justify-center gap-2">
          <FileButton
            data-autofocus={selection ? undefined : true}
            icon={Files}
            attributes={{ multiple: true }}
            onSelect={selectFiles}
          >
            Choose files
          </FileButton>
          <FileButton icon={FolderOpen} attributes={{ webkitdirectory: '' }} onSelect={selectFiles}>
            Choose directory
          </FileButton>
        </div>
      </div>
      {selection && !preview && !error && <Loading>Reading files…</Loading>}
      {error && (
        <Notice role="alert" tone="danger" title="These files cannot be added">
          {error.message}
        </Notice>
      )}
      {isEmpty && <Notice role="alert" tone="danger" title={NO_CONTENT_REASON} />}
      {preview && <SnapshotPreviewList preview={preview} />}
      <div hidden={!selection}>
        <Field
          label="Key"
          hint="The files are stored as they are now. Later changes to them are not detected."
          error={errors.key?.message}
        >
          {(control) => (
            <Input
              {...control}
              {...form.register('key')}
              data-autofocus
              autoComplete="off"
              spellCheck={false}
              className="font-mono text-sm!"
            />
          )}
        </Field>
      </div>
      <PickerFooter
        disabledReason={disabledReason}
        isPending={isSubmitting}
        onCancel={() => onResolve()}
      />
    </Form>
  );
}
