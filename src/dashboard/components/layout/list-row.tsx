import type { ReactNode } from 'react';
import { Time } from '#/dashboard/components/ui/time.tsx';

interface ListRowProps {
  icon: ReactNode;
  title: ReactNode;
  at: string | undefined;
  subtitle: ReactNode;
  badges: ReactNode;
}

/** The two-line content of a row in `ListAndDetail`. */
export function ListRow({ icon, title, at, subtitle, badges }: ListRowProps): ReactNode {
  return (
    <>
      <span aria-hidden className="mt-3 ml-3 text-faint">
        {icon}
      </span>
      <span className="flex min-w-0 flex-1 flex-col gap-0.5 p-2.5 pr-3">
        <span className="flex items-baseline gap-3">
          <span className="flex-1 truncate">{title}</span>{' '}
          <Time at={at} isShort className="text-xs text-faint tabular-nums" />
        </span>{' '}
        <span className="flex h-5 items-center gap-1 text-xs text-faint">
          <span className="flex-1 truncate">{subtitle}</span> {badges}
        </span>
      </span>
    </>
  );
}
