import { clsx } from 'clsx';
import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { isComposing, isSubmitChord } from '#/dashboard/lib/keyboard.ts';
import { Button, IconButton } from './button.tsx';

interface ModalProps {
  /** If omitted, Escape and a backdrop click do nothing. */
  onClose?: () => void;
  className?: string;
  children: ReactNode;
  'aria-label'?: string;
  'aria-labelledby'?: string;
}

/**
 * A native modal dialog, open while mounted. Unlike library dialogs, it takes focus synchronously,
 * so keys typed straight after a shortcut reach its `data-autofocus` element.
 */
export function Modal({ onClose, className, ...props }: ModalProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    dialog?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    // `close()` restores focus to the opener, which removing the element does not.
    return () => dialog?.close();
  }, []);

  return (
    <dialog
      ref={ref}
      {...props}
      className={clsx('text-ink backdrop:bg-[#0a0a1466]', className)}
      onCancel={(event) => {
        // A file input's cancel event bubbles up to here.
        if (event.target !== ref.current) return;
        event.preventDefault();
        onClose?.();
      }}
      onClose={({ target }) => {
        // Browsers do not let a page cancel a repeated close request.
        if (!onClose && target === ref.current) ref.current.showModal();
      }}
      onKeyDown={(event) => {
        if (event.key !== 'Escape' || event.defaultPrevented) return;
        event.preventDefault();
        if (!isComposing(event)) onClose?.();
      }}
      onMouseDown={(event) => {
        if (event.target !== ref.current) return;
        // The second click of a double-click on the opening button can land on the backdrop.
        if (onClose && event.detail < 2) onClose();
        else event.preventDefault();
      }}
    />
  );
}

const WIDTHS = { sm: 'max-w-md', md: 'max-w-xl', lg: 'max-w-4xl' };

export function getPanelClass(size: keyof typeof WIDTHS): string {
  return clsx(
    'mx-auto mt-[10dvh] max-h-[82dvh] w-[calc(100%-1.5rem)] animate-appear flex-col overflow-hidden rounded-xl border border-line-strong bg-raised shadow-overlay open:flex max-sm:mt-3 max-sm:max-h-[calc(100dvh-1.5rem)] short:mt-3 short:max-h-[calc(100dvh-1.5rem)]',
    WIDTHS[size],
  );
}

interface DialogProps {
  title: ReactNode;
  description?: ReactNode;
  size?: keyof typeof WIDTHS;
  /** If omitted, only one of `actions` can close the dialog. */
  onClose?: () => void;
  /** Wraps the content in a form, which Enter in an input or Mod+Enter submits. */
  onSubmit?: () => void;
  /** The footer buttons. With `onSubmit`, a Cancel button precedes them. */
  actions?: ReactNode;
  children?: ReactNode;
}

export function Dialog(props: DialogProps): ReactNode {
  const { title, description, size = 'sm', onClose, onSubmit, actions, children } = props;
  const titleId = useId();
  const content = (
    <>
      <div className="px-5 pt-4 pr-12 pb-3">
        <h2 id={titleId} className="text-lg font-semibold wrap-anywhere">
          {title}
        </h2>
        {description && <div className="mt-1 wrap-anywhere text-soft">{description}</div>}
      </div>
      {children && (
        <div className="flex min-h-0 flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0">
          {children}
        </div>
      )}
      {actions && (
        <div className="flex flex-wrap justify-end gap-2 border-t px-5 py-3">
          {onSubmit && (
            <Button size="md" variant="ghost" onClick={onClose}>
              Cancel
            </Button>
          )}
          {actions}
        </div>
      )}
    </>
  );
  return (
    <Modal aria-labelledby={titleId} onClose={onClose} className={getPanelClass(size)}>
      {onSubmit ? (
        <form
          noValidate
          className="contents"
          onKeyDown={(event) => {
            if (!isSubmitChord(event)) return;
            event.preventDefault();
            event.stopPropagation();
            event.currentTarget.requestSubmit();
          }}
          onSubmit={(event) => {
            event.preventDefault();
            event.stopPropagation();
            onSubmit();
          }}
        >
          {content}
        </form>
      ) : (
        content
      )}
      {onClose && (
        <IconButton
          icon={X}
          label="Close dialog"
          onClick={onClose}
          className="absolute top-3.5 right-3.5 touch:top-1.5 touch:right-2"
        />
      )}
    </Modal>
  );
}
