import { Plus, Trash2, X } from 'lucide-react';
import { useId, useMemo, useRef, type ReactNode } from 'react';
import {
  Controller,
  useController,
  useFieldArray,
  useFormContext,
  useFormState,
} from 'react-hook-form';
import { MANIFEST_LIMITS } from '#/core/manifests/manifest.ts';
import { Button, IconButton } from '#/dashboard/components/ui/button.tsx';
import { FieldError, Input } from '#/dashboard/components/ui/field.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { FilePath } from '#/dashboard/features/manifests/components/row-list.tsx';
import type { ManifestValues } from '#/dashboard/features/verify/utils/manifest-values.ts';
import { onEnter } from '#/dashboard/lib/keyboard.ts';

const ITEM_STATUSES = [
  { value: 'todo', label: 'To do' },
  { value: 'done', label: 'Done' },
] as const;

/** Edits the manifest's items. `paths` are the directory's files, suggested as evidence. */
export function ItemsEditor({ paths = [] }: { paths?: string[] }): ReactNode {
  const { control, register } = useFormContext<ManifestValues>();
  const { errors } = useFormState({ control });
  const { fields, append, remove } = useFieldArray({ control, name: 'items' });
  const listId = useId();
  const addButton = useRef<HTMLButtonElement>(null);
  const options = useMemo(() => paths.map((path) => <option key={path} value={path} />), [paths]);
  return (
    <div className="flex flex-col gap-2">
      <datalist id={listId}>{options}</datalist>
      {fields.map((field, index) => {
        const idError = errors.items?.[index]?.id?.message;
        return (
          <div
            key={field.id}
            role="group"
            aria-label={`Item ${index + 1}`}
            className="flex flex-col gap-2 rounded-lg border p-2.5"
          >
            <div className="flex items-center gap-2">
              <Input
                {...register(`items.${index}.id`)}
                aria-label="Item name"
                aria-invalid={idError ? true : undefined}
                placeholder="Name the piece of work…"
              />
              <Controller
                control={control}
                name={`items.${index}.status`}
                render={({ field: { value, onChange } }) => (
                  <Segmented
                    label="Status"
                    value={value}
                    options={ITEM_STATUSES}
                    onChange={onChange}
                  />
                )}
              />
              <IconButton
                icon={Trash2}
                label="Remove item"
                onClick={() => {
                  remove(index);
                  addButton.current?.focus();
                }}
              />
            </div>
            {idError && <FieldError>{idError}</FieldError>}
            <EvidenceField index={index} paths={paths} listId={listId} />
          </div>
        );
      })}
      <Button
        ref={addButton}
        icon={Plus}
        disabledReason={
          fields.length < MANIFEST_LIMITS.items ? undefined : 'A manifest can hold no more items.'
        }
        className="self-start"
        onClick={() => append({ id: '', status: 'todo', evidence: [], typing: '' })}
      >
        Add item
      </Button>
    </div>
  );
}

/** Returns the path that contains `query`, or undefined unless exactly one does. */
function findUniqueMatch(paths: string[], query: string): string | undefined {
  const substring = query.trim().toLowerCase();
  const matches = substring ? paths.filter((path) => path.toLowerCase().includes(substring)) : [];
  return matches.length === 1 ? matches[0] : undefined;
}

interface EvidenceFieldProps {
  index: number;
  paths: string[];
  listId: string;
}

function EvidenceField({ index, paths, listId }: EvidenceFieldProps): ReactNode {
  const { control } = useFormContext<ManifestValues>();
  const { field: evidence, fieldState } = useController({
    control,
    name: `items.${index}.evidence`,
  });
  const { field: query } = useController({ control, name: `items.${index}.typing` });
  const error = fieldState.error?.message;
  const input = useRef<HTMLInputElement>(null);

  function addPath(path = query.value): void {
    if (!path.trim()) return;
    evidence.onChange([...new Set([...evidence.value, path.trim()])]);
    query.onChange('');
  }

  return (
    <>
      <Input
        ref={input}
        aria-label="Add evidence"
        aria-invalid={error ? true : undefined}
        placeholder="Add a file as evidence…"
        list={listId}
        spellCheck={false}
        className="text-sm!"
        value={query.value}
        onKeyDown={onEnter(() => addPath(findUniqueMatch(paths, query.value)))}
        onBlur={() => addPath()}
        onChange={({ target, nativeEvent }) => {
          const { inputType } = nativeEvent as Partial<InputEvent>;
          const isSuggestion = !inputType || inputType === 'insertReplacementText';
          if (isSuggestion && target.value.trim()) addPath(target.value);
          else query.onChange(target.value);
        }}
      />
      {evidence.value.length > 0 && (
        <ul aria-label="Evidence" className="flex flex-wrap gap-1.5">
          {evidence.value.map((path) => (
            <li
              key={path}
              className="flex min-w-0 items-center rounded-md bg-pressed pl-2 wrap-anywhere"
            >
              <FilePath path={path} />
              <IconButton
                icon={X}
                label={`Remove ${path}`}
                className="h-6!"
                onClick={() => {
                  evidence.onChange(evidence.value.filter((other) => other !== path));
                  input.current?.focus();
                }}
              />
            </li>
          ))}
        </ul>
      )}
      {error && <FieldError>{error}</FieldError>}
    </>
  );
}
