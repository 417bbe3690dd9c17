import type { ReactNode } from 'react';

export function DiffNote({ children }: { children: ReactNode }): ReactNode {
  return <p className="border-b px-3 py-1.5 font-sans text-xs text-soft">{children}</p>;
}
