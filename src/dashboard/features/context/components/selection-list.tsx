import { clsx } from 'clsx';
import { ArrowDown, ArrowUp, GripVertical, X } from 'lucide-react';
import { createContext, memo, use, useRef, useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import type { InclusionResult, ValidatedSelection } from '#/core/context/budget.ts';
import type { ValidationResult } from '#/core/context/checks.ts';
import { parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { IconButton } from '#/dashboard/components/ui/button.tsx';
import type { SelectionEditor } from '#/dashboard/features/context/hooks/use-selection-editor.ts';
import { getStatusLabel } from '#/dashboard/features/handoffs/components/status.tsx';
import { useRow } from '#/dashboard/lib/replica/use-replica.ts';
import { CorrectionOffer } from './correction-offer.tsx';
import { InclusionBadge } from './inclusion-badge.tsx';
import { PinnedHandoff } from './pinned-handoff.tsx';

interface SelectionListProps {
  records: Pin[];
  validated: ValidatedSelection | undefined;
  editor: SelectionEditor;
}

/** Passed by context, so that dragging the budget does not re-render the memoized list. */
export const InclusionResultsContext = createContext<readonly InclusionResult[] | undefined>(
  undefined,
);

export const SelectionList = memo(function SelectionList({
  records,
  validated,
  editor,
}: SelectionListProps): ReactNode {
  const listRef = useRef<HTMLOListElement>(null);
  const [drag, setDrag] = useState<{ key: string; from: number; to: number }>();
  const [announcement, setAnnouncement] = useState('');

  function moveTo(key: string, index: number): void {
    editor.moveTo(key, index);
    setAnnouncement(`${getHandoffId(key)} is now ${index + 1} of ${records.length}`);
  }
  /** Keeps focus in the list when the focused button unmounts with its row. */
  const focusList = (): void => listRef.current?.focus({ preventScroll: true });

  return (
    <div className="relative">
      <ol ref={listRef} tabIndex={-1} aria-label="Selected handoffs" className="-mx-2 outline-none">
        {records.map((pin, index) => {
          const { key } = pin;
          const name = getHandoffId(key);
          const validationResult = validated?.validationResults.find(
            (result) => result.pin.key === key,
          );
          return (
            <li
              key={key}
              draggable
              onDragStart={() => setDrag({ key, from: index, to: index })}
              onDragEnter={() => setDrag(drag && { ...drag, to: index })}
              onDragOver={(event) => drag && event.preventDefault()}
              onDrop={(event) => {
                event.preventDefault();
                if (drag) moveTo(drag.key, index);
              }}
              onDragEnd={() => setDrag(undefined)}
              className={clsx(
                'group grid grid-cols-[1rem_minmax(0,1fr)] gap-x-2 rounded-md border-y-2 border-transparent px-2 py-1.5 hover:bg-hover',
                drag?.from === index && 'opacity-50',
                drag?.to === index && drag.from > index && 'rounded-t-none border-t-accent',
                drag?.to === index && drag.from < index && 'rounded-b-none border-b-accent',
              )}
            >
              <span
                aria-hidden
                className="row-span-3 flex cursor-grab justify-center text-xs leading-5 text-faint tabular-nums"
              >
                <span className="group-hover:hidden">{index + 1}</span>
                <GripVertical className="mt-0.5 hidden group-hover:block" />
              </span>
              <PinnedHandoff pin={pin} />
              <div className="flex items-center gap-2 pl-6 text-xs text-faint tabular-nums">
                <InclusionSummary pin={pin} validationResult={validationResult} />
                <span className="ml-auto flex group-focus-within:opacity-100 group-hover:opacity-100 pointer-fine:opacity-0">
                  <IconButton
                    icon={ArrowUp}
                    label={`Move ${name} up`}
                    disabledReason={index === 0 ? 'It is first already.' : undefined}
                    onClick={() => moveTo(key, index - 1)}
                  />
                  <IconButton
                    icon={ArrowDown}
                    label={`Move ${name} down`}
                    disabledReason={
                      index === records.length - 1 ? 'It is last already.' : undefined
                    }
                    onClick={() => moveTo(key, index + 1)}
                  />
                  <IconButton
                    icon={X}
                    label={`Remove ${name}`}
                    onClick={() => {
                      focusList();
                      editor.remove(key);
                      setAnnouncement(`Removed ${name}`);
                    }}
                  />
                </span>
              </div>
              <CorrectionOffer pin={pin} records={records} editor={editor} onSwap={focusList} />
            </li>
          );
        })}
      </ol>
      <p aria-live="polite" className="sr-only">
        {announcement}
      </p>
    </div>
  );
});

function InclusionSummary({
  pin,
  validationResult,
}: {
  pin: Pin;
  validationResult?: ValidationResult;
}): ReactNode {
  const inclusionResult = use(InclusionResultsContext)?.find(({ key }) => key === pin.key);
  const row = useRow(pin.key);
  return (
    <span className="flex min-w-0 flex-wrap items-center gap-x-2 gap-y-1">
      <InclusionBadge validationResult={validationResult} inclusionResult={inclusionResult} />
      <span>
        {inclusionResult?.bytes ? `${pluralize(inclusionResult.bytes, 'byte')} · ` : ''}r
        {pin.revision}
        {/* The handoff link already announces the status to screen readers. */}
        {row?.handoff && <span aria-hidden> · {getStatusLabel(row)}</span>}
      </span>
    </span>
  );
}

const getHandoffId = (key: string): string => parseHandoffKey(key)?.id ?? key;
