import { CircleAlert, X } from 'lucide-react';
import { useEffect, useEffectEvent, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { IconButton } from '#/dashboard/components/ui/button.tsx';
import { Spinner } from '#/dashboard/components/ui/spinner.tsx';
import type { PendingEvidence } from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { findFormEntry, getSavedPin, isPending } from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxState } from '#/dashboard/lib/outbox/use-outbox.ts';

interface PendingEvidenceRowProps {
  pending: PendingEvidence;
  onSaved: (pin: Pin) => void;
  onRemove: () => void;
}

/** Stands in for a pin until the outbox has saved its record. */
export function PendingEvidenceRow(props: PendingEvidenceRowProps): ReactNode {
  const { pending, onSaved, onRemove } = props;
  const entry = useOutboxState(({ entries }) => findFormEntry(entries, pending.stamp));
  const isRetrying = useOutboxState(({ errors }) => Boolean(entry && errors[entry.id]));

  const handleResult = useEffectEvent(() => {
    const pin = entry && getSavedPin(entry);
    if (pin) onSaved(pin);
  });
  useEffect(() => handleResult(), [entry]);

  const result = entry?.steps[0]?.result;
  const hasFailed = !entry || (!isPending(entry) && !getSavedPin(entry));
  const pendingLabel = entry?.isValidated ? 'Outcome unknown' : 'Waiting to send';
  return (
    <li>
      <div className="flex min-h-9 items-center gap-1.5 py-1 pr-1 pl-2 text-faint">
        {hasFailed ? <CircleAlert className="size-3.5! text-danger" /> : <Spinner />}
        <span className="min-w-0 flex-1 truncate font-mono text-xs text-ink">{pending.key}</span>
        <span role="status">
          <Badge tone={hasFailed ? 'danger' : isRetrying ? 'warn' : 'neutral'}>
            {hasFailed ? 'Not saved' : isRetrying ? pendingLabel : 'Saving…'}
          </Badge>
        </span>
        <IconButton icon={X} label={`Remove ${pending.key}`} onClick={onRemove} />
      </div>
      {result?.outcome === 'refused' && (
        <p className="px-7 pb-2 text-xs text-danger">{result.error.message}</p>
      )}
    </li>
  );
}
