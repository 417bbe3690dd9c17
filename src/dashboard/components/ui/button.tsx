import { clsx } from 'clsx';
import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { DISABLED_REASON_TOAST_ID, toast } from '#/dashboard/stores/toast.ts';
import { Kbd } from './kbd.tsx';
import { Spinner } from './spinner.tsx';

const VARIANTS = {
  primary: 'bg-accent text-white shadow-control hover:brightness-110',
  secondary: 'border border-line-strong bg-raised text-ink shadow-control hover:bg-sunken',
  ghost: 'text-soft hover:bg-pressed hover:text-ink',
  danger: 'border border-danger/40 bg-danger-wash text-danger hover:border-danger',
};

interface ButtonStyle {
  variant?: keyof typeof VARIANTS;
  size?: 'sm' | 'md';
}

/** Returns the button classes, so that a link can be styled as a button. */
export function getButtonClass({ variant = 'secondary', size = 'sm' }: ButtonStyle = {}): string {
  return clsx(
    'inline-flex shrink-0 cursor-pointer items-center justify-center gap-1.5 rounded-md font-medium whitespace-nowrap select-none',
    'aria-disabled:cursor-not-allowed aria-disabled:opacity-50 [&>.lucide]:size-3.5',
    'touch:h-11 touch:px-3',
    size === 'sm' ? 'h-7 px-2.5 text-xs' : 'h-8 px-3 text-sm',
    VARIANTS[variant],
  );
}

interface ButtonProps extends ButtonStyle, Omit<ComponentProps<'button'>, 'disabled'> {
  icon?: LucideIcon;
  shortcut?: string;
  /** Disables the button. It stays focusable, and shows this reason on hover and on click. */
  disabledReason?: string;
  isPending?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant, size, icon: Icon, shortcut, disabledReason, isPending, ...rest } = props;
  const { className, children, onClick, title, ...native } = rest;
  return (
    <button
      type="button"
      {...native}
      title={disabledReason ?? title}
      aria-disabled={Boolean(disabledReason) || isPending || undefined}
      aria-keyshortcuts={shortcut?.replace('Mod', 'Control')}
      className={clsx(getButtonClass({ variant, size }), className)}
      onClick={(event) => {
        if (!disabledReason && !isPending) return onClick?.(event);
        event.preventDefault();
        if (disabledReason) toast({ id: DISABLED_REASON_TOAST_ID, title: disabledReason });
      }}
    >
      {isPending ? <Spinner /> : Icon && <Icon />}
      {children}
      {shortcut && <Kbd keys={shortcut} isDecorative />}
    </button>
  );
}

interface IconButtonProps extends Omit<ButtonProps, 'children' | 'shortcut'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ label, className, ...props }: IconButtonProps): ReactNode {
  return (
    <Button
      variant="ghost"
      aria-label={label}
      title={label}
      className={clsx('aspect-square px-0! touch:max-w-9 [&>.lucide]:size-4!', className)}
      {...props}
    />
  );
}
