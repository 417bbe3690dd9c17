import type { ReactNode } from 'react';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';

export function LineCounts({ added, removed }: Record<'added' | 'removed', number>): ReactNode {
  if (added + removed === 0) return null;
  return (
    <span
      role="img"
      aria-label={`${pluralize(added, 'line')} added, ${formatCount(removed)} removed`}
      className="inline-flex shrink-0 gap-1.5 text-xs font-medium tabular-nums"
    >
      {added > 0 && <span className="text-good">+{formatCount(added)}</span>}
      {removed > 0 && <span className="text-danger">−{formatCount(removed)}</span>}
    </span>
  );
}
