import { LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';

export function Spinner(): ReactNode {
  return <LoaderCircle className="size-3.5 animate-spin" />;
}

/** A placeholder for content that is loading. */
export function Loading({ children = 'Loading…' }: { children?: ReactNode }): ReactNode {
  return (
    <p role="status" className="flex animate-late items-center justify-center gap-2 p-6 text-faint">
      <Spinner />
      {children}
    </p>
  );
}
