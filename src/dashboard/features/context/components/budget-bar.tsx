import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { formatCount } from '#/core/utils/format-count.ts';
import type { Preview } from '#/dashboard/features/context/utils/preview.ts';

const SEGMENT_STYLES = {
  envelope: { label: 'Envelope', className: 'bg-line-strong' },
  included: { label: 'Included', className: 'bg-accent text-white' },
  byte_budget: {
    label: 'Over budget',
    className: 'border border-dashed border-warn/60 bg-warn-wash text-warn',
  },
};
type SegmentKind = keyof typeof SEGMENT_STYLES;

interface Segment {
  kind: SegmentKind;
  bytes: number;
  /** The handoff's 1-based position in the selection. */
  position?: number;
}

/** Orders excluded handoffs last, so that the budget marker follows every included one. */
function getSegments(preview: Preview): Segment[] {
  if (preview.status === 'too_small') return [{ kind: 'envelope', bytes: preview.minimumBudget }];
  if (preview.status !== 'fitted') return [];
  const { envelopeBytes, inclusionResults } = preview.fitted;
  const handoffs = (['included', 'byte_budget'] as const).flatMap((kind) =>
    inclusionResults.flatMap(({ outcome, bytes }, index) =>
      outcome === kind ? { kind, bytes, position: index + 1 } : [],
    ),
  );
  return [{ kind: 'envelope', bytes: envelopeBytes }, ...handoffs];
}

/** Hidden from screen readers, because the legend and the list give the same data as text. */
export function BudgetBar({ preview, scale }: { preview: Preview; scale: number }): ReactNode {
  return (
    <div aria-hidden className="flex h-7 overflow-hidden rounded-md bg-hover">
      {getSegments(preview).map(({ kind, bytes, position = 0 }) => (
        <div
          key={position}
          style={{ width: `${(100 * bytes) / scale}%` }}
          className="shrink-0 pr-0.5"
        >
          <div
            className={clsx(
              'grid h-full place-content-center overflow-hidden rounded-sm text-2xs font-medium',
              SEGMENT_STYLES[kind].className,
            )}
          >
            {bytes / scale > 0.04 && (position || '')}
          </div>
        </div>
      ))}
    </div>
  );
}

export function BudgetLegend({ preview }: { preview: Preview }): ReactNode {
  const totals = new Map<SegmentKind, number>();
  for (const { kind, bytes } of getSegments(preview)) {
    totals.set(kind, (totals.get(kind) ?? 0) + bytes);
  }
  return (
    <p className="flex min-h-4.5 flex-wrap gap-x-4 text-xs text-faint tabular-nums">
      {preview.status === 'blocked' && 'Sizes show once every problem is resolved.'}
      {[...totals].map(([kind, bytes]) => (
        <span key={kind} className="flex items-center gap-1.5">
          <span className={clsx('size-2.5 rounded-xs', SEGMENT_STYLES[kind].className)} />
          {SEGMENT_STYLES[kind].label} <span className="text-soft">{formatCount(bytes)}</span>
        </span>
      ))}
    </p>
  );
}
