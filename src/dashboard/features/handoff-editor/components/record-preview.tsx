import { ChevronLeft, ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button, IconButton } from '#/dashboard/components/ui/button.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { useRevision } from '#/dashboard/features/records/api/get-revision.ts';
import { RevisionContent } from '#/dashboard/features/records/components/record-value.tsx';
import { RevisionDiff } from '#/dashboard/features/records/components/revision-diff.tsx';
import { useRecordHead } from '#/dashboard/lib/replica/use-replica.ts';

interface RecordPreviewProps {
  pin: Pin;
  /** Why this revision cannot be pinned. */
  disabledReason?: string;
  onSelect: (pin: Pin) => void;
  onPin: () => void;
}

/** Previews one revision of a record, with controls to select another revision. */
export function RecordPreview({
  pin,
  disabledReason,
  onSelect,
  onPin,
}: RecordPreviewProps): ReactNode {
  const { key, revision } = pin;
  const currentRevision = useRecordHead(key)?.revision ?? revision;
  const record = useRevision(pin).data;
  const [tab, setTab] = useState<'content' | 'changes'>('content');
  const isOlder = revision < currentRevision;
  // The current revision is compared with the one before it, and any other with the current one.
  const from = isOlder ? revision : currentRevision - 1;
  const tabs = [
    { value: 'content', label: 'Content' },
    { value: 'changes', label: `r${from} → r${currentRevision}` },
  ] as const;

  return (
    <>
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1 border-b py-1.5 pr-1.5 pl-3">
        <div className="min-w-0 grow text-xs">
          <p className="font-mono break-all">
            <RevealedText text={key} />
          </p>
          <p className="h-4.5 truncate text-faint">
            {record?.actor} <Time at={record?.at} />
          </p>
        </div>
        {currentRevision > 1 && (
          <>
            <div className="flex items-center text-xs tabular-nums">
              <IconButton
                icon={ChevronLeft}
                label="Older revision"
                disabledReason={revision === 1 ? 'This is the first revision.' : undefined}
                onClick={() => onSelect({ key, revision: revision - 1 })}
              />
              <span role="status">
                r{revision} of {currentRevision}
              </span>
              <IconButton
                icon={ChevronRight}
                label="Newer revision"
                disabledReason={isOlder ? undefined : 'This is the current revision.'}
                onClick={() => onSelect({ key, revision: revision + 1 })}
              />
            </div>
            <Segmented label="Show" value={tab} options={tabs} onChange={setTab} />
          </>
        )}
      </div>
      <div
        role="group"
        aria-label="Preview"
        className="min-h-0 flex-1 overflow-y-auto [--scroll-box-height:100%]"
      >
        {tab === 'content' ? (
          <RevisionContent pin={pin} />
        ) : (
          <RevisionDiff recordKey={key} from={from} to={currentRevision} />
        )}
      </div>
      <div className="sticky -bottom-5 flex items-center gap-3 rounded-b-lg border-t bg-raised py-2 pr-2 pl-3">
        <p role="status" className="min-w-0 flex-1 text-xs text-warn">
          {disabledReason}
        </p>
        {isOlder && (
          <Button size="md" onClick={() => onSelect({ key, revision: currentRevision })}>
            Show r{currentRevision}
          </Button>
        )}
        <Button
          size="md"
          variant="primary"
          shortcut="Enter"
          disabledReason={disabledReason}
          onClick={onPin}
        >
          Pin r{revision}
        </Button>
      </div>
    </>
  );
}
