import { useLayoutEffect, useRef, type ComponentProps, type ReactNode } from 'react';
import { isComposing, isSubmitChord } from '#/dashboard/lib/keyboard.ts';

interface FormProps extends Omit<ComponentProps<'form'>, 'onSubmit' | 'onKeyDown' | 'ref'> {
  onSubmit: () => void;
}

/**
 * Submits only on its button or Mod+Enter, because a save is irreversible. The first
 * `data-autofocus` field is focused synchronously, so that the next key does not run a shortcut.
 */
export function Form({ onSubmit, ...props }: FormProps): ReactNode {
  const ref = useRef<HTMLFormElement>(null);
  useLayoutEffect(() => {
    // Focus stays in a radio group whose arrow-key navigation mounted this form.
    if (document.activeElement?.matches('[type=radio]:focus-visible')) return;
    ref.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
  }, []);

  return (
    <form
      ref={ref}
      noValidate
      {...props}
      onKeyDown={(event) => {
        if (isSubmitChord(event)) {
          event.preventDefault();
          event.stopPropagation();
          onSubmit();
        } else if (event.key === 'Enter' && event.target instanceof HTMLInputElement) {
          if (!isComposing(event) && event.target.type !== 'file') event.preventDefault();
        }
      }}
      onSubmit={(event) => {
        event.preventDefault();
        event.stopPropagation();
        onSubmit();
      }}
    />
  );
}
