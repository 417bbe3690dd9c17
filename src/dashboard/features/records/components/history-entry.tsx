import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { memo, useMemo, useState, type ReactNode } from 'react';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { useRevisionPair } from '#/dashboard/features/records/api/get-revision.ts';
import {
  summarizeChange,
  type ChangeSummary,
} from '#/dashboard/features/records/utils/change-summary.ts';
import { RevisionChange } from './revision-change.tsx';
import { RevisionFlags } from './revision-flags.tsx';

export interface HistoryEntryProps {
  recordKey: string;
  revision: number;
  aside?: ReactNode;
  /** Describes the revisions of record types that `summarizeChange` does not know. */
  summarize?: (key: string, before: unknown, after: unknown) => ChangeSummary | undefined;
}

export const HistoryEntry = memo(function HistoryEntry(props: HistoryEntryProps): ReactNode {
  const { summarize } = props;
  const pin = { key: props.recordKey, revision: props.revision };
  const { before, after, error } = useRevisionPair(pin);
  const [isOpen, setOpen] = useState(false);
  const detail = useMemo(
    () =>
      after &&
      (
        summarize?.(after.key, before?.value, after.value) ??
        summarizeChange(before?.value, after.value)
      ).detail,
    [before, after, summarize],
  );
  return (
    <li className="[contain-intrinsic-block-size:auto_2rem] [content-visibility:auto]">
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
        className="flex min-h-8 w-full cursor-pointer flex-wrap items-center gap-x-2 rounded-md px-2 py-1 text-left -outline-offset-2 hover:bg-hover"
      >
        <ChevronRight className={clsx('size-3.5 text-faint', isOpen && 'rotate-90')} />
        <span className="min-w-5 text-xs text-faint tabular-nums">r{pin.revision}</span>{' '}
        <span className="max-w-40 truncate font-medium">{after?.actor}</span>{' '}
        <span className="min-w-24 flex-1 truncate text-soft">
          <RevealedText text={detail ?? (error ? 'Could not be loaded' : '…')} />
        </span>{' '}
        {after && <RevisionFlags revision={after} />} {props.aside}{' '}
        <Time at={after?.at} isShort className="min-w-6 text-right text-xs text-faint" />
      </button>
      {isOpen && (
        <div className="mx-2 mt-1 mb-3">
          <RevisionChange pin={pin} />
        </div>
      )}
    </li>
  );
});
