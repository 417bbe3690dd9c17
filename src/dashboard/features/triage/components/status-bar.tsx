import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { STATUSES, type Status } from '#/core/handoffs/handoff.ts';
import type { RowFilter } from '#/core/replica/row-filter.ts';
import type { Row } from '#/core/replica/row.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import {
  STATUS_COLORS,
  STATUS_LABELS,
  StatusIcon,
} from '#/dashboard/features/handoffs/components/status.tsx';
import { useStatusCounts } from '#/dashboard/features/triage/hooks/use-status-counts.ts';

interface StatusBarProps {
  filter: RowFilter;
  /** The rows that match `filter`. */
  rows: Row[];
  onChange: (statuses: Status[]) => void;
}

/** A stacked bar of handoff counts by status. Each segment toggles its status in the filter. */
export function StatusBar({ filter, rows, onChange }: StatusBarProps): ReactNode {
  const counts = useStatusCounts(filter, rows);
  const selectedStatuses = filter.status ?? [];
  return (
    <div role="group" aria-label="Handoffs by status" className="flex min-h-8.5 flex-wrap gap-x-1">
      {/* The bar keeps its height, so that the search box below it does not move during typing. */}
      {counts.size === 0 && selectedStatuses.length === 0 && (
        <span className="mt-1 h-1 flex-1 rounded-full bg-pressed" />
      )}
      {STATUSES.map((status) => {
        const count = counts.get(status) ?? 0;
        const isSelected = selectedStatuses.includes(status);
        if (count === 0 && !isSelected) return null;
        const label = `${STATUS_LABELS[status]}: ${formatCount(count)}`;
        return (
          <button
            key={status}
            type="button"
            aria-label={label}
            aria-pressed={isSelected}
            title={label}
            style={{ flexGrow: count }}
            onClick={() =>
              onChange(
                isSelected
                  ? selectedStatuses.filter((other) => other !== status)
                  : [...selectedStatuses, status],
              )
            }
            className="group flex basis-0 cursor-pointer flex-col gap-1 rounded-sm py-1 text-xs text-faint tabular-nums hover:text-ink aria-pressed:font-semibold aria-pressed:text-ink"
          >
            <span
              className={clsx(
                'h-1 rounded-full bg-current',
                STATUS_COLORS[status],
                selectedStatuses.length > 0 && !isSelected && 'opacity-25',
              )}
            />
            <span className="flex items-center gap-1 pr-1">
              <StatusIcon status={status} className="size-3.5!" />
              {formatCount(count)}
            </span>
          </button>
        );
      })}
    </div>
  );
}
