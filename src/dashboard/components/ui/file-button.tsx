import { useRef, type ComponentProps, type ReactNode } from 'react';
import { Button } from './button.tsx';

interface FileButtonProps extends Pick<ComponentProps<typeof Button>, 'icon' | 'children'> {
  /** Attributes for the file input, such as `accept` and `multiple`. */
  attributes?: object;
  onSelect: (files: File[]) => void;
}

/** Opens the browser's file picker. */
export function FileButton({ attributes, onSelect, ...button }: FileButtonProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button {...button} onClick={() => input.current?.click()} />
      <input
        ref={input}
        type="file"
        hidden
        {...attributes}
        onChange={({ target }) => {
          onSelect([...(target.files ?? [])]);
          // Without a reset, selecting the same file again fires no change event.
          target.value = '';
        }}
      />
    </>
  );
}
