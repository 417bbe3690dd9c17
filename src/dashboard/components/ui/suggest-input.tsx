import { Autocomplete } from '@base-ui/react/autocomplete';
import { useState, type ComponentProps, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { isComposing } from '#/dashboard/lib/keyboard.ts';
import { Input } from './field.tsx';

interface SuggestInputProps extends Omit<ComponentProps<'input'>, 'value' | 'onChange'> {
  value: string;
  onChange: (value: string) => void;
  /** Called only while the list is open. */
  suggest: (query: string) => string[];
}

/**
 * A free-text input with suggestions. The list is `inline` because Base UI's popup hides the rest
 * of the form from assistive technology while it is open.
 */
export function SuggestInput({ value, onChange, suggest, ...props }: SuggestInputProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const items = isOpen && !props.readOnly ? suggest(value) : [];
  return (
    <Autocomplete.Root
      inline
      open
      highlightItemOnHover={false}
      mode="none"
      items={items}
      value={value}
      onValueChange={(text) => onChange(text)}
    >
      <div className="relative" onBlur={() => setOpen(false)}>
        <Autocomplete.Input
          {...props}
          render={<Input />}
          aria-autocomplete="list"
          aria-expanded={items.length > 0}
          onClick={() => setOpen(true)}
          onChange={() => setOpen(true)}
          onKeyDown={(event) => {
            // Base UI would clear the input on Escape.
            if (event.key === 'Escape') event.preventBaseUIHandler();
            if (isComposing(event)) return;
            // The items must be mounted before Base UI handles the key and highlights the first.
            if (event.key === 'ArrowDown') flushSync(() => setOpen(true));
            if (event.key === 'Escape' && items.length > 0) {
              event.preventDefault();
              setOpen(false);
            }
          }}
        />
        <Autocomplete.List
          aria-label="Suggestions"
          className="absolute inset-x-0 top-full z-10 mt-1 rounded-lg border border-line-strong bg-raised p-1 shadow-overlay empty:hidden"
        >
          {(item: string) => (
            <Autocomplete.Item
              key={item}
              value={item}
              onClick={() => {
                onChange(item);
                setOpen(false);
              }}
              className="cursor-pointer truncate rounded-md px-2 py-1 hover:bg-hover data-highlighted:bg-pressed"
            >
              {item}
            </Autocomplete.Item>
          )}
        </Autocomplete.List>
      </div>
    </Autocomplete.Root>
  );
}
