import { clsx } from 'clsx';
import { ArrowUpRight, ChevronRight } from 'lucide-react';
import { Suspense, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Pin } from '#/core/api/record.ts';
import { isClosed } from '#/core/handoffs/handoff.ts';
import type { Row } from '#/core/replica/row.ts';
import { isSnapshotKey } from '#/core/snapshots/keys.ts';
import { Button, getButtonClass } from '#/dashboard/components/ui/button.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { useTriageMutation } from '#/dashboard/features/outbox/hooks/use-triage-mutation.tsx';
import { useRevision } from '#/dashboard/features/records/api/get-revision.ts';
import { RevisionContent } from '#/dashboard/features/records/components/record-value.tsx';
import { RevisionDiff } from '#/dashboard/features/records/components/revision-diff.tsx';
import { CheckStatus } from '#/dashboard/features/snapshots/components/lazy-views.ts';
import { TRIAGE_COMMANDS } from '#/dashboard/features/triage/utils/triage-commands.ts';
import { useRecordHead } from '#/dashboard/lib/replica/use-replica.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { PinHeading } from './pin-heading.tsx';

type EvidenceView = 'changes' | 'pinned' | 'current';

interface EvidenceCardProps {
  row: Row;
  pin: Pin;
  /** Why Re-pin is disabled. */
  disabledReason?: string;
}

/** An expandable pin. If its source has changed, it starts expanded and shows the diff. */
export function EvidenceCard({ row, pin, disabledReason }: EvidenceCardProps): ReactNode {
  const submitTriage = useTriageMutation();
  const { key } = pin;
  const current = useRecordHead(key)?.revision;
  const hasChanged = current !== undefined && current !== pin.revision;
  const [isOpenOverride, setOpenOverride] = useState<boolean>();
  const [view, setView] = useState<EvidenceView>('changes');
  const isOpen =
    current !== undefined && (isOpenOverride ?? (hasChanged && !isClosed(row.handoff)));

  function repin(revision: number): void {
    const action = { kind: 'repin' as const, pins: [{ key, revision }] };
    void submitTriage([{ key: row.key, revision: row.revision, action }]);
  }

  return (
    <li
      className={clsx(
        'overflow-hidden rounded-lg border',
        hasChanged && isOpen && 'border-warn/35',
      )}
    >
      <div
        className={clsx(
          'flex flex-wrap items-center justify-end gap-x-1.5 pr-1.5',
          isOpen && 'border-b bg-sunken',
        )}
      >
        <button
          type="button"
          aria-expanded={isOpen}
          disabled={current === undefined}
          onClick={() => setOpenOverride(!isOpen)}
          className="flex min-h-10 min-w-0 flex-1 basis-64 items-center gap-1.5 rounded-md pl-2 text-left -outline-offset-2 enabled:cursor-pointer"
        >
          <ChevronRight
            className={clsx('size-3.5 text-faint', isOpen && 'rotate-90', !current && 'invisible')}
          />
          <PinHeading pin={pin} current={current} />
        </button>
        {hasChanged && (
          <div className="flex gap-1.5 py-1.5">
            {isOpen && (
              <Segmented<EvidenceView>
                label={`What to show of ${key}`}
                value={view}
                onChange={setView}
                options={[
                  { value: 'changes', label: 'Diff' },
                  { value: 'pinned', label: `r${pin.revision}` },
                  { value: 'current', label: `r${current}` },
                ]}
              />
            )}
            <Button
              icon={TRIAGE_COMMANDS.repin.icon}
              disabledReason={disabledReason}
              onClick={() => repin(current)}
            >
              Re-pin to r{current}
            </Button>
          </div>
        )}
        {current !== undefined && (
          <Link
            href={urls.record(key)}
            aria-label={`Go to ${key}`}
            title={`Go to ${key}`}
            className={clsx(getButtonClass({ variant: 'ghost' }), 'w-7 px-0!')}
          >
            <ArrowUpRight />
          </Link>
        )}
        {/* `sync` checks only the current revisions that open handoffs pin. */}
        {isSnapshotKey(key) && current === pin.revision && !isClosed(row.handoff) && (
          <PinCheckStatus pin={pin} />
        )}
      </div>
      {isOpen &&
        (hasChanged && view === 'changes' ? (
          <RevisionDiff recordKey={key} from={pin.revision} to={current} />
        ) : (
          <RevisionContent pin={view === 'current' ? { key, revision: current } : pin} />
        ))}
    </li>
  );
}

function PinCheckStatus({ pin }: { pin: Pin }): ReactNode {
  const { data: revision } = useRevision(pin);
  return <Suspense>{revision && <CheckStatus record={revision} />}</Suspense>;
}
