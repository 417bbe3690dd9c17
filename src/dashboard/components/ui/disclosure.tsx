import { ChevronRight } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

/** A collapsible section that starts closed. */
export function Disclosure({
  label,
  children,
  ...props
}: ComponentProps<'details'> & { label: string }): ReactNode {
  return (
    <details {...props} className="group/disclosure">
      <summary className="flex min-h-6 w-fit cursor-pointer list-none items-center gap-1 rounded-sm text-xs font-medium text-faint group-open/disclosure:mb-2 hover:text-ink">
        <ChevronRight className="size-3.5 group-open/disclosure:rotate-90" />
        {label}
      </summary>
      {children}
    </details>
  );
}
