import { Autocomplete } from '@base-ui/react/autocomplete';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { isComposing } from '#/dashboard/lib/keyboard.ts';
import { Kbd } from './kbd.tsx';

export interface SelectOption<Value> {
  value: Value;
  label: string;
  icon?: LucideIcon;
  note?: string;
  shortcut?: string;
  /** Dims the option. It stays selectable, so that the caller can report why it is disabled. */
  isDisabled?: boolean;
}

interface OptionListProps {
  inputProps: ComponentProps<'input'>;
  query: string;
  onQueryChange: (query: string) => void;
  options: SelectOption<unknown>[];
  onSelect: (index: number) => void;
}

/** The combobox inside a `SelectDialog`. */
export function OptionList({
  inputProps,
  query,
  onQueryChange,
  options,
  onSelect,
}: OptionListProps): ReactNode {
  return (
    <Autocomplete.Root
      inline
      open
      mode="none"
      autoHighlight="always"
      keepHighlight
      items={options}
      value={query}
      onValueChange={(text) => onQueryChange(text)}
    >
      <Autocomplete.Input
        {...inputProps}
        aria-expanded={options.length > 0}
        onKeyDown={(event) => {
          // By default, Space in an empty input selects an option, which here can start a write.
          if (event.key === ' ' || event.key === 'Escape' || isComposing(event))
            event.preventBaseUIHandler();
        }}
      />
      <Autocomplete.List
        aria-label={inputProps['aria-label']}
        className="max-h-96 overflow-y-auto p-1.5 empty:hidden"
      >
        {(option: SelectOption<unknown>, index) => (
          <Autocomplete.Item
            key={index}
            value={option}
            aria-disabled={option.isDisabled}
            onClick={() => onSelect(index)}
            className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 aria-disabled:text-faint data-highlighted:bg-pressed touch:h-11"
          >
            {option.icon && <option.icon className="text-faint" />}
            <span className="truncate">{option.label}</span>
            <span className="min-w-0 flex-1 truncate text-right text-xs text-faint">
              {option.note}
            </span>
            {option.shortcut && (
              <span className="flex text-faint">
                <Kbd keys={option.shortcut} isDecorative />
              </span>
            )}
          </Autocomplete.Item>
        )}
      </Autocomplete.List>
    </Autocomplete.Root>
  );
}
