import type { ReactNode } from 'react';

export function Code({ children }: { children: string }): ReactNode {
  return <code className="rounded-sm bg-pressed px-1 font-mono text-xs text-ink">{children}</code>;
}
