import { clsx } from 'clsx';
import type { ReactNode } from 'react';

interface ScrollBoxProps {
  label: string;
  className?: string;
  children: ReactNode;
}

/** A keyboard-scrollable container with a maximum height. */
export function ScrollBox({ label, className, children }: ScrollBoxProps): ReactNode {
  return (
    <div
      role="group"
      aria-label={label}
      tabIndex={0}
      className={clsx(
        // `isolate` keeps a sticky header inside from painting over the page's own sticky bars.
        'relative isolate max-h-[var(--scroll-box-height,min(30rem,70vh))] overflow-auto rounded-[inherit] -outline-offset-2',
        className,
      )}
    >
      {children}
    </div>
  );
}
