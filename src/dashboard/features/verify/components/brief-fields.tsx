import { useState, type ReactNode } from 'react';
import { useFormContext, useFormState } from 'react-hook-form';
import { BRIEF_PARTS } from '#/core/manifests/manifest.ts';
import { Disclosure } from '#/dashboard/components/ui/disclosure.tsx';
import { Field, Textarea } from '#/dashboard/components/ui/field.tsx';
import { BRIEF_LABELS } from '#/dashboard/features/manifests/utils/brief-labels.ts';
import type { ManifestValues } from '#/dashboard/features/verify/utils/manifest-values.ts';

export function BriefFields(): ReactNode {
  const { register, getValues } = useFormContext<ManifestValues>();
  const { errors } = useFormState<ManifestValues>();
  const [defaultOpen] = useState(() => Object.values(getValues('brief')).some(Boolean));
  return (
    <Disclosure
      label="Brief (optional)"
      open={defaultOpen}
      ref={(details) => {
        if (details && errors.brief) details.open = true;
      }}
    >
      <div className="grid gap-4 @lg:grid-cols-2">
        {BRIEF_PARTS.map((part) => (
          <Field key={part} label={BRIEF_LABELS[part]} error={errors.brief?.[part]?.message}>
            {(control) => (
              <Textarea {...control} {...register(`brief.${part}`)} className="min-h-15!" />
            )}
          </Field>
        ))}
      </div>
    </Disclosure>
  );
}
