import { FileDiff, FileX } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';

/** A pinned record's key, and whether the pin is current, changed or missing. */
export function PinHeading({ pin, current }: { pin: Pin; current: number | undefined }): ReactNode {
  const isComplete = useReplica((replica) => replica.isComplete);
  return (
    <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2 gap-y-0.5 py-1">
      <span className="truncate font-medium">
        <RevealedText text={pin.key} />
      </span>{' '}
      {current === pin.revision ? (
        <span className="text-xs text-faint">r{current} · Current</span>
      ) : current !== undefined ? (
        <Badge tone="warn" icon={FileDiff}>
          Changed: r{pin.revision} → r{current}
        </Badge>
      ) : isComplete ? (
        <Badge tone="danger" icon={FileX}>
          Missing
        </Badge>
      ) : (
        <span className="text-xs text-faint">r{pin.revision} · Checking…</span>
      )}
    </span>
  );
}
