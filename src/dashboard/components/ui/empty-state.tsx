import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';

interface EmptyStateProps {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  actions?: ReactNode;
  role?: 'alert' | 'status';
}

export function EmptyState({
  icon: Icon,
  title,
  children,
  actions,
  role,
}: EmptyStateProps): ReactNode {
  return (
    <div role={role} className="m-auto flex max-w-md flex-col items-center px-6 py-12 text-center">
      <span className="mb-4 grid size-11 place-items-center rounded-xl border bg-sunken text-faint">
        <Icon className="size-5" />
      </span>
      <h2 className="text-base font-medium">{title}</h2>
      {children && <div className="mt-1 max-w-84 wrap-anywhere text-faint">{children}</div>}
      {actions && <div className="mt-5 flex flex-wrap justify-center gap-2">{actions}</div>}
    </div>
  );
}
