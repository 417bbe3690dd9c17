import { CircleHelp } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Pin } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { HandoffLine } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import { useRow } from '#/dashboard/lib/replica/use-replica.ts';
import { urls } from '#/dashboard/lib/urls.ts';

/** Renders a link to the pinned handoff, or its key as text if the handoff does not exist. */
export const PinnedHandoff = memo(function PinnedHandoff({ pin }: { pin: Pin }): ReactNode {
  const row = useRow(pin.key);
  return row ? (
    <Link
      href={urls.handoff(row)}
      draggable={false}
      className="flex min-h-6 min-w-0 items-start rounded-xs font-medium hover:underline"
    >
      <HandoffLine row={row} />
    </Link>
  ) : (
    <span className="flex min-w-0 gap-2 pb-1 text-soft">
      <CircleHelp className="mt-0.5 text-faint" />
      <span className="truncate">{maskCredentials(pin.key)}</span>
    </span>
  );
});
