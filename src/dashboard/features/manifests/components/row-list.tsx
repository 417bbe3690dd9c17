import { useState, type ReactNode } from 'react';
import type { Skipped } from '#/core/manifests/directory.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Disclosure } from '#/dashboard/components/ui/disclosure.tsx';

const INITIAL_ROW_COUNT = 20;
const PAGE_SIZE = 200;

interface RowListProps<Row> {
  label: string;
  rows: readonly Row[];
  children: (row: Row) => ReactNode;
}

/** Renders `rows` in pages, because a manifest can list thousands of files. */
export function RowList<Row>({ label, rows, children }: RowListProps<Row>): ReactNode {
  const [visibleCount, setVisibleCount] = useState(INITIAL_ROW_COUNT);
  return (
    <div className="divide-y rounded-lg border">
      <ul aria-label={label} className="divide-y">
        {rows.slice(0, visibleCount).map((row, index) => (
          <li
            key={index}
            className="flex flex-wrap items-center justify-between gap-x-3 gap-y-0.5 px-3 py-2 wrap-anywhere"
          >
            {children(row)}
          </li>
        ))}
      </ul>
      {rows.length > visibleCount && (
        <div className="p-1">
          <Button
            variant="ghost"
            className="w-full"
            onClick={() => setVisibleCount(visibleCount + PAGE_SIZE)}
          >
            Show more ({formatCount(rows.length - visibleCount)} left)
          </Button>
        </div>
      )}
    </div>
  );
}

/** A `RowList` inside a collapsed disclosure. */
export function CollapsibleRowList<Row>(props: RowListProps<Row>): ReactNode {
  if (props.rows.length === 0) return null;
  return (
    <Disclosure label={props.label}>
      <RowList {...props} />
    </Disclosure>
  );
}

export function SkippedList(props: { label: string; rows: Skipped[] }): ReactNode {
  return (
    <RowList {...props}>
      {({ path, reason }) => (
        <>
          <FilePath path={path} />
          <span className="text-xs text-soft">
            <RevealedText text={reason} />
          </span>
        </>
      )}
    </RowList>
  );
}

export function FilePath({ path }: { path: string }): ReactNode {
  return (
    <span className="min-w-0 font-mono text-xs">
      <RevealedText text={path} />
    </span>
  );
}
