import { clsx } from 'clsx';
import { ChevronRight, X } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Button, IconButton } from '#/dashboard/components/ui/button.tsx';
import { RevisionContent } from '#/dashboard/features/records/components/record-value.tsx';
import { RevisionDiff } from '#/dashboard/features/records/components/revision-diff.tsx';
import { useRecordHead, useReplica } from '#/dashboard/lib/replica/use-replica.ts';

interface PinRowProps {
  pin: Pin;
  onRepin: (pin: Pin) => void;
  onRemove?: () => void;
}

/** Shows a pin and, if its record has a newer revision, the diff and a re-pin button. */
export function PinRow({ pin, onRepin, onRemove }: PinRowProps): ReactNode {
  const { key, revision } = pin;
  const currentRevision = useRecordHead(key)?.revision;
  const isMissing = useReplica((replica) => replica.isComplete) && currentRevision === undefined;
  const isStale = currentRevision !== undefined && currentRevision !== revision;
  const name = maskCredentials(key);
  const [isOpen, setOpen] = useState(false);
  const toggleButton = useRef<HTMLButtonElement>(null);
  const renderPane = (label: string, content: ReactNode): ReactNode => (
    <div
      role="group"
      aria-label={`${label} ${name}`}
      className="border-t [--scroll-box-height:18rem]"
    >
      {content}
    </div>
  );

  return (
    <li>
      <div className="flex min-h-9 items-center gap-2 py-1 pr-1 pl-2">
        <button
          ref={toggleButton}
          type="button"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
          className="flex h-7 min-w-0 flex-1 cursor-pointer items-center gap-1.5 rounded-md text-left"
        >
          <ChevronRight className={clsx('size-3.5! text-faint', isOpen && 'rotate-90')} />
          <span className="truncate font-mono text-xs">
            <RevealedText text={key} />
          </span>{' '}
          <span className="text-xs text-faint">r{revision}</span>
        </button>
        {isMissing && <Badge tone="danger">No such record</Badge>}
        {isStale && (
          <>
            <Badge tone="warn">
              <span className="max-sm:sr-only">Changed:</span> r{revision} → r{currentRevision}
            </Badge>
            <Button
              aria-label={`Re-pin ${name}`}
              onClick={() => {
                onRepin({ key, revision: currentRevision });
                toggleButton.current?.focus();
              }}
            >
              Re-pin
            </Button>
          </>
        )}
        {onRemove && <IconButton icon={X} label={`Remove ${name}`} onClick={onRemove} />}
      </div>
      {isStale &&
        renderPane(
          'Changes to',
          <RevisionDiff recordKey={key} from={revision} to={currentRevision} />,
        )}
      {isOpen && renderPane('Content of', <RevisionContent pin={pin} />)}
    </li>
  );
}
