import type { ReactNode } from 'react';
import { useController, useFormContext, useFormState } from 'react-hook-form';
import { formatPin, type Pin } from '#/core/api/record.ts';
import { Checkbox, Field, Input } from '#/dashboard/components/ui/field.tsx';
import type { ManifestValues } from '#/dashboard/features/verify/utils/manifest-values.ts';

interface RecordNameFieldsProps {
  /** The id that is used while the name input is empty. */
  defaultId: string;
  hasProjectField: boolean;
  /** The current revision of the record with this name, if one exists. */
  existing: Pin | undefined;
}

export function RecordNameFields({
  defaultId,
  hasProjectField,
  existing,
}: RecordNameFieldsProps): ReactNode {
  const { register } = useFormContext<ManifestValues>();
  const { errors } = useFormState<ManifestValues>();
  const { field: replaces } = useController<ManifestValues, 'replaces'>({ name: 'replaces' });
  const renderField = (name: 'project' | 'id', label: string, placeholder?: string): ReactNode => (
    <Field label={label} error={errors[name]?.message} className="flex-1 basis-48">
      {(control) => (
        <Input {...control} {...register(name)} spellCheck={false} placeholder={placeholder} />
      )}
    </Field>
  );
  return (
    <div className="flex flex-col gap-2">
      <div className="flex flex-wrap gap-4">
        {hasProjectField && renderField('project', 'Project')}
        {renderField('id', 'Manifest name', defaultId)}
      </div>
      {existing && (
        <Checkbox
          checked={replaces.value === formatPin(existing)}
          onChange={({ target }) => replaces.onChange(target.checked ? formatPin(existing) : '')}
        >
          Replace r{existing.revision} of the manifest with this name
          <span className="block text-xs text-faint">
            Handoffs that pin it will show that their evidence changed.
          </span>
        </Checkbox>
      )}
    </div>
  );
}
