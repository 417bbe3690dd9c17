import { clsx } from 'clsx';
import { useId, type ReactNode } from 'react';

interface SectionProps {
  title: ReactNode;
  /** Shown opposite the title. */
  aside?: ReactNode;
  level?: 2 | 3;
  className?: string;
  children: ReactNode;
}

export function Section({ title, aside, level = 2, className, children }: SectionProps): ReactNode {
  const id = useId();
  const Heading = `h${level}` as const;
  return (
    <section aria-labelledby={id} className={clsx('flex min-w-0 flex-col gap-2', className)}>
      <div className="flex min-h-6 items-center justify-between gap-3">
        <Heading id={id} className="text-xs font-medium text-faint">
          {title}
        </Heading>
        {aside}
      </div>
      {children}
    </section>
  );
}
