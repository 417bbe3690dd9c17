import { useId, type ReactNode } from 'react';

interface SegmentedProps<Value extends string> {
  label: string;
  value: Value | undefined;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value) => void;
}

/** A segmented control, built on radio buttons for native arrow-key navigation. */
export function Segmented<Value extends string>(props: SegmentedProps<Value>): ReactNode {
  const name = useId();
  return (
    <div
      role="radiogroup"
      aria-label={props.label}
      className="inline-flex w-fit shrink-0 rounded-md bg-pressed p-0.5"
    >
      {props.options.map(({ value, label }) => (
        <label
          key={value}
          className="relative flex h-6 items-center rounded-[5px] px-2 text-xs font-medium whitespace-nowrap text-soft outline-accent-ink has-checked:bg-selected has-checked:text-ink has-checked:shadow-control has-focus-visible:outline-2 touch:h-9 touch:px-3"
        >
          <input
            type="radio"
            name={name}
            checked={value === props.value}
            onChange={() => props.onChange(value)}
            className="absolute inset-0 cursor-pointer appearance-none outline-none"
          />
          {label}
        </label>
      ))}
    </div>
  );
}
