import { createContext, use } from 'react';
import { useController, type ControllerRenderProps } from 'react-hook-form';
import { getCredentialError } from '#/dashboard/features/drafts/utils/credential-checks.ts';
import type { FormValues } from '#/dashboard/features/handoff-editor/utils/form-values.ts';

/** True while a save is pending, when the form's values must not change. */
export const LockContext = createContext(false);

interface BoundField<Name extends keyof FormValues> {
  field: Omit<ControllerRenderProps<FormValues, Name>, 'onChange'> & {
    onChange: (value: FormValues[Name]) => void;
  };
  error?: string;
  isLocked: boolean;
}

/** Binds a form field. Credentials are reported while typing, and other errors after a submit. */
export function useField<Name extends keyof FormValues>(name: Name): BoundField<Name> {
  const isLocked = use(LockContext);
  const { field, fieldState } = useController<FormValues, Name>({ name });
  const credentialError =
    typeof field.value === 'string' ? getCredentialError(field.value) : undefined;
  return {
    field: { ...field, onChange: (value) => isLocked || field.onChange(value) },
    error: credentialError ?? fieldState.error?.message,
    isLocked,
  };
}
