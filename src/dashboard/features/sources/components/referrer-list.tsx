import { useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import type { Pin } from '#/core/api/record.ts';
import { isClosed } from '#/core/handoffs/handoff.ts';
import type { Row } from '#/core/replica/row.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { HandoffLine } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import { getPinnedRevision } from '#/dashboard/lib/replica/use-citations.ts';
import { urls } from '#/dashboard/lib/urls.ts';

const PAGE_SIZE = { first: 10, next: 100 };

/** Returns the first page of `rows`, and a button that shows the next page if there is one. */
export function usePaginatedRows(rows: Row[]): [visibleRows: Row[], moreButton: ReactNode] {
  const [count, setCount] = useState(PAGE_SIZE.first);
  const moreButton = rows.length > count && (
    <Button variant="ghost" className="self-start" onClick={() => setCount(count + PAGE_SIZE.next)}>
      Show more ({formatCount(rows.length - count)})
    </Button>
  );
  return [rows.slice(0, count), moreButton];
}

/** Lists handoffs, each with the revision of `source` that it pins. */
export function ReferrerList({ rows, source }: { rows: Row[]; source: Pin }): ReactNode {
  const [visibleRows, moreButton] = usePaginatedRows(rows);
  return (
    <div className="@container -mx-2 flex flex-col">
      <ul>
        {visibleRows.map((row) => {
          const pinnedRevision = getPinnedRevision(row, source.key);
          const isCurrent = pinnedRevision === source.revision;
          return (
            <li key={row.key}>
              <Link
                href={urls.handoff(row)}
                className="flex h-8 items-center gap-3 rounded-md px-2 -outline-offset-2 hover:bg-hover"
              >
                <HandoffLine row={row} />
                <span className="ml-auto shrink-0 text-xs text-faint @max-lg:hidden">
                  <RevealedText text={row.project} />
                </span>
                <Badge
                  tone={isCurrent || isClosed(row.handoff) ? 'neutral' : 'warn'}
                  className="@max-lg:ml-auto"
                >
                  r{pinnedRevision}
                  {isCurrent ? ', current' : ', changed since'}
                </Badge>
              </Link>
            </li>
          );
        })}
      </ul>
      {moreButton}
    </div>
  );
}
