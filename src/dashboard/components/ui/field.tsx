import { clsx } from 'clsx';
import { CircleAlert } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';

const CONTROL_CLASS = clsx(
  'w-full rounded-md border border-line-strong bg-surface px-2.5 text-base shadow-control',
  'read-only:bg-sunken focus-visible:-outline-offset-1 aria-invalid:border-danger',
);

/** The attributes that associate a control with its label, hint and error. */
export interface ControlProps {
  id: string;
  'aria-describedby'?: string;
  'aria-invalid'?: true;
}

interface FieldProps {
  label: ReactNode;
  hint?: ReactNode;
  error?: string;
  /** Shown opposite the label, such as a character count. */
  aside?: ReactNode;
  className?: string;
  children: (control: ControlProps) => ReactNode;
}

export function Field({ label, hint, error, aside, className, children }: FieldProps): ReactNode {
  const id = useId();
  const noteId = error || hint ? `${id}-note` : undefined;
  return (
    <div className={clsx('flex min-w-0 flex-col gap-1.5', className)}>
      <div className="flex items-baseline justify-between gap-3">
        <label htmlFor={id} className="font-medium">
          {label}
        </label>
        {aside && <div className="text-xs text-faint tabular-nums">{aside}</div>}
      </div>
      {children({ id, 'aria-describedby': noteId, 'aria-invalid': error ? true : undefined })}
      {error ? (
        <FieldError id={noteId}>{error}</FieldError>
      ) : (
        hint && (
          <p id={noteId} className="text-xs text-faint">
            {hint}
          </p>
        )
      )}
    </div>
  );
}

export function FieldError({ id, children }: { id?: string; children: ReactNode }): ReactNode {
  return (
    <p id={id} role="alert" className="flex gap-1.5 text-xs wrap-anywhere text-danger">
      <CircleAlert className="mt-0.5 size-3.5" />
      {children}
    </p>
  );
}

export function Input({ className, ...props }: ComponentProps<'input'>): ReactNode {
  return <input autoComplete="off" {...props} className={clsx(CONTROL_CLASS, 'h-8', className)} />;
}

/** A textarea whose height follows its content. */
export function Textarea({ className, ...props }: ComponentProps<'textarea'>): ReactNode {
  const autosizeClass = 'field-sizing-content max-h-[60dvh] min-h-24 py-1.5';
  return (
    <textarea dir="auto" {...props} className={clsx(CONTROL_CLASS, autosizeClass, className)} />
  );
}

export function Checkbox({ children, className, ...props }: ComponentProps<'input'>): ReactNode {
  return (
    <label className={clsx('flex min-h-6 cursor-pointer items-start gap-2 py-0.5', className)}>
      <input type="checkbox" {...props} className="mt-0.5" />
      <span className="min-w-0">{children}</span>
    </label>
  );
}
