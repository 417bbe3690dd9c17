import { useMemo } from 'react';

/** Returns a copy of a small JSON value that is referentially stable until its content changes. */
export function useStableValue<Value>(value: Value): Value {
  const text = JSON.stringify(value);
  return useMemo(() => JSON.parse(text) as Value, [text]);
}
