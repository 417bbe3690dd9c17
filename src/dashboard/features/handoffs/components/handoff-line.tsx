import { FileWarning } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Row } from '#/core/replica/row.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { RevealedLine } from '#/dashboard/components/text/revealed-text.tsx';
import { getStatusLabel, StatusIcon } from './status.tsx';

export function RowIcon({ row: { handoff } }: { row: Row }): ReactNode {
  return handoff ? <StatusIcon status={handoff.status} /> : <FileWarning className="text-danger" />;
}

/** Shows a handoff's status icon and summary on one line. */
export function HandoffLine({ row }: { row: Row }): ReactNode {
  const { handoff, key } = row;
  const status = getStatusLabel(row);
  return (
    <span className="relative flex min-w-0 items-center gap-2">
      <span title={status}>
        <RowIcon row={row} />
      </span>
      <RevealedLine text={handoff?.summary ?? key} />
      <span className="sr-only">({status})</span>
    </span>
  );
}

const MAX_LISTED_ROWS = 6;

/** Lists the first few of `rows`, followed by a count of the rest. */
export function HandoffLines({ rows }: { rows: readonly Row[] }): ReactNode {
  return (
    <ul className="space-y-1.5 rounded-lg border bg-sunken px-3 py-2">
      {rows.slice(0, MAX_LISTED_ROWS).map((row) => (
        <li key={row.key}>
          <HandoffLine row={row} />
        </li>
      ))}
      {rows.length > MAX_LISTED_ROWS && (
        <li className="pl-6 text-faint">and {formatCount(rows.length - MAX_LISTED_ROWS)} more</li>
      )}
    </ul>
  );
}
