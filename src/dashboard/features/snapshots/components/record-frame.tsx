import { useState, type ReactNode } from 'react';
import { ScrollBox } from '#/dashboard/components/ui/scroll-box.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';

interface RecordFrameProps {
  /** Names the formatted view, such as "Files". */
  label: string;
  summary: ReactNode;
  /** The generic view of the same value, which omits nothing that an agent can read. */
  jsonView: ReactNode;
  hasUnknownFields?: boolean;
  children: ReactNode;
}

/** A summary bar above either the formatted view of a record or its JSON. */
export function RecordFrame(props: RecordFrameProps): ReactNode {
  const { label, summary, jsonView, hasUnknownFields, children } = props;
  const [view, setView] = useState<'formatted' | 'json'>('formatted');
  const options = [
    { value: 'formatted', label },
    { value: 'json', label: 'JSON' },
  ] as const;
  return (
    <>
      <div className="flex items-start gap-3 border-b py-1.5 pr-1.5 pl-3">
        <p className="flex min-h-7 min-w-0 flex-1 flex-wrap items-center gap-x-3 gap-y-0.5 text-xs wrap-anywhere text-soft">
          {summary}
        </p>
        <Segmented label="Show the record as" value={view} options={options} onChange={setView} />
      </div>
      {hasUnknownFields && (
        <p className="border-b bg-warn-wash px-3 py-1.5 text-xs text-warn">
          This record has other fields, which an agent can read. JSON shows them.
        </p>
      )}
      {view === 'json' ? jsonView : <ScrollBox label={label}>{children}</ScrollBox>}
    </>
  );
}
