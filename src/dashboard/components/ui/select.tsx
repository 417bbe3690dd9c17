import { clsx } from 'clsx';
import { ChevronDown } from 'lucide-react';
import { memo, type ComponentProps, type ReactNode } from 'react';

export function Select({ className, ...props }: ComponentProps<'select'>): ReactNode {
  return (
    <span className={clsx('relative flex min-w-0 items-center', className)}>
      <select
        {...props}
        className="h-8 w-full cursor-pointer select-plain items-center truncate rounded-md border border-line-strong bg-surface pr-7 pl-2.5 text-base shadow-control aria-invalid:border-danger touch:h-11"
      />
      <ChevronDown className="pointer-events-none absolute right-2 size-3.5 text-faint" />
    </span>
  );
}

interface FilterSelectProps<Value extends string> {
  label: string;
  /** The label of the first option, which clears the filter. */
  anyLabel: string;
  value: Value | undefined;
  options: readonly { value: Value; label: string }[];
  onChange: (value: Value | undefined) => void;
}

/** A chip that shows its label until it has a value. */
export function FilterSelect<Value extends string>(props: FilterSelectProps<Value>): ReactNode {
  const { label, anyLabel, value, onChange } = props;
  // A URL may contain a value that is not in `options`.
  const isListed = !value || props.options.some((option) => option.value === value);
  const options = isListed ? props.options : [{ value, label: value }, ...props.options];
  return (
    <span
      className={clsx(
        'relative inline-flex h-6 max-w-44 items-center gap-0.5 rounded-md pr-1 pl-1.5 text-xs outline-accent-ink has-focus-visible:outline-2 touch:h-9',
        value ? 'bg-accent-wash font-medium text-accent-ink' : 'text-soft hover:bg-pressed',
      )}
    >
      <span aria-hidden className="truncate">
        {options.find((option) => option.value === value)?.label ?? label}
      </span>
      {CHIP_ARROW}
      <select
        aria-label={label}
        value={value ?? ''}
        onChange={(event) => onChange((event.target.value || undefined) as Value | undefined)}
        className="absolute inset-0 size-full cursor-pointer select-plain overflow-hidden text-transparent outline-none [&_option]:text-(--color-ink)"
      >
        <option value="">{anyLabel}</option>
        <Options options={options} />
      </select>
    </span>
  );
}

// Filters re-render on every key press in the search box, so the icon and options are memoized.
const CHIP_ARROW = <ChevronDown className="size-3" />;

const Options = memo(function Options({ options }: Pick<FilterSelectProps<string>, 'options'>) {
  return options.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));
});
