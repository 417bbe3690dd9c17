import { clsx } from 'clsx';
import { Upload } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { useController, useWatch, type UseFormReturn } from 'react-hook-form';
import { LIMITS } from '#/core/api/wire.ts';
import { suggestName } from '#/core/handoffs/names.ts';
import { readSourceFile, type SourceText } from '#/core/records/source-text.ts';
import { getUtf8Length } from '#/core/utils/bytes.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { normalizeLineEndings, restoreLineEndings } from '#/core/utils/line-endings.ts';
import { confirm } from '#/dashboard/components/ui/confirm.tsx';
import { Field, FieldError, Textarea } from '#/dashboard/components/ui/field.tsx';
import { FileButton } from '#/dashboard/components/ui/file-button.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { getCredentialError } from '#/dashboard/features/drafts/utils/credential-checks.ts';
import type { SourceValues } from '#/dashboard/features/sources/utils/source-values.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

const FORMAT_OPTIONS = [
  { value: 'text', label: 'Text' },
  { value: 'json', label: 'JSON' },
] as const;

async function readFile(file: File): Promise<SourceText> {
  const { name, size } = file;
  const tooLargeError = new DeskError(
    'too_large',
    `${name} is too large (${pluralize(size, 'byte')}). A source holds at most 1 MiB.`,
  );
  // A UTF-16 file can shrink to half its size when it is stored as UTF-8.
  if (size > 2 * LIMITS.valueBytes) throw tooLargeError;
  const bytes = await file.arrayBuffer().catch(() => {
    throw new DeskError('unreadable_file', `${name} could not be read. Is it a directory?`);
  });
  const source = readSourceFile(name, new Uint8Array(bytes));
  if (getUtf8Length(source.text) > LIMITS.valueBytes) throw tooLargeError;
  return source;
}

/** Resetting the form remounts this field, which must not import the same file again. */
const importedFiles = new WeakSet<File>();

interface ContentFieldProps {
  form: UseFormReturn<SourceValues>;
  /** A file to import on mount. */
  file?: File;
  isLocked: boolean;
  /** Whether `text` would be lost, so that replacing it with a file needs confirmation. */
  isUnsavedText: (text: string) => boolean;
}

/** The field for a source's content, which also accepts a dropped or selected file. */
export function ContentField({
  form,
  file,
  isLocked,
  isUnsavedText,
}: ContentFieldProps): ReactNode {
  const { live } = useSession();
  const { control, setValue, getValues, clearErrors } = form;
  const { field, fieldState } = useController({ control, name: 'text' });
  const format = useWatch({ control, name: 'format' });
  const [fileError, setFileError] = useState<string>();
  const [isDragOver, setDragOver] = useState(false);

  async function importFiles([file, ...otherFiles]: File[]): Promise<void> {
    if (!file || isLocked) return;
    if (otherFiles.length > 0)
      return setFileError('A source holds one file. Add them one at a time.');
    setFileError(undefined);
    const source = await readFile(file).catch((error) => setFileError(toDeskError(error).message));
    if (!source) return;
    const description = `The content of ${file.name} would take the place of what is in the field.`;
    const confirmation = { title: 'Replace the content?', description, confirmLabel: 'Replace' };
    if (isUnsavedText(getValues('text')) && !(await confirm(confirmation))) return;
    setValue('format', source.format);
    setValue('text', source.text);
    const { key, suggestedKey } = getValues();
    if (!key || key === suggestedKey) {
      const stem = file.name.replace(/\.\w+$/, '');
      const name = suggestName(stem, 'source', (candidate) => live.replica.sources.has(candidate));
      setValue('suggestedKey', name);
      setValue('key', name);
    }
    clearErrors();
  }

  const importInitialFile = useEffectEvent(importFiles);
  useEffect(() => {
    if (!file || importedFiles.has(file)) return;
    importedFiles.add(file);
    void importInitialFile([file]);
  }, [file]);

  return (
    <div
      className="flex flex-col gap-2"
      onDragOver={(event) => {
        if (!event.dataTransfer.types.includes('Files')) return;
        event.preventDefault();
        setDragOver(true);
      }}
      onDragLeave={() => setDragOver(false)}
      onDrop={(event) => {
        if (event.dataTransfer.files.length === 0) return;
        event.preventDefault();
        setDragOver(false);
        void importFiles([...event.dataTransfer.files]);
      }}
    >
      <Field label="Content" error={getCredentialError(field.value) ?? fieldState.error?.message}>
        {(props) => (
          <Textarea
            {...props}
            {...field}
            value={normalizeLineEndings(field.value)}
            onChange={({ target }) => field.onChange(restoreLineEndings(target.value, field.value))}
            readOnly={isLocked}
            data-autofocus
            spellCheck={false}
            placeholder="Type, paste, or drop a text or JSON file"
            className={clsx(
              'field-sizing-fixed! h-[34dvh] font-mono text-xs!',
              isDragOver && 'border-accent! bg-accent-wash!',
            )}
          />
        )}
      </Field>
      <div className="flex items-center justify-between gap-2">
        <Segmented
          label="Save as"
          value={format}
          options={FORMAT_OPTIONS}
          onChange={(next) => {
            if (isLocked) return;
            setValue('format', next);
            clearErrors('text');
          }}
        />
        <FileButton icon={Upload} onSelect={(files) => void importFiles(files)}>
          Choose a file
        </FileButton>
      </div>
      {fileError && <FieldError>{fileError}</FieldError>}
    </div>
  );
}
