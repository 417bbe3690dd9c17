import { useEffect, useEffectEvent } from 'react';
import type { FieldValues, UseFormReturn } from 'react-hook-form';
import { isJsonEqual } from '#/core/utils/json-equal.ts';

/** Calls `onSave` in the same task as each change, so that no keystroke waits to be stored. */
export function useFormAutosave<Values extends FieldValues>(
  { subscribe, getValues }: UseFormReturn<Values>,
  onSave: (values: Values) => void,
): void {
  const onChange = useEffectEvent(onSave);
  useEffect(() => {
    // The form also reports events that changed no value.
    let previousValues = structuredClone(getValues());
    return subscribe({
      formState: { values: true },
      callback({ values }) {
        if (isJsonEqual(values, previousValues)) return;
        // The form mutates nested values in place, so the comparison needs a deep copy.
        previousValues = structuredClone(values);
        onChange(previousValues);
      },
    });
  }, [subscribe, getValues]);
}
