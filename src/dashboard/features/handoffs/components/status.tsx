import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import type { Status } from '#/core/handoffs/handoff.ts';
import type { Row } from '#/core/replica/row.ts';

export const STATUS_LABELS: Record<Status, string> = {
  proposed: 'Proposed',
  in_progress: 'In progress',
  blocked: 'Blocked',
  ready_for_review: 'Ready for review',
  corrected: 'Corrected',
  closed: 'Closed',
};

/** Labels a returned handoff "Sent back", although its stored status is `proposed`. */
export function getStatusLabel({ handoff, isSentBack }: Row): string {
  if (!handoff) return 'Malformed';
  return isSentBack ? 'Sent back' : STATUS_LABELS[handoff.status];
}

export const STATUS_COLORS: Record<Status, string> = {
  proposed: 'text-faint',
  in_progress: 'text-[light-dark(#b9800a,#e5b23f)]',
  blocked: 'text-danger',
  ready_for_review: 'text-accent-ink',
  corrected: 'text-[light-dark(#0b7f93,#55c7dc)]',
  closed: 'text-[light-dark(#8b8e98,#6c6f79)]',
};

// Shapes distinguish statuses without color. None is a check mark, which would suggest approval.
const STATUS_GLYPHS: Record<Status, ReactNode> = {
  proposed: null,
  in_progress: <path d="M8 4.5a3.5 3.5 0 0 1 0 7z" fill="currentColor" stroke="none" />,
  blocked: <path d="M5.25 8h5.5" />,
  ready_for_review: <path d="M8 4.5A3.5 3.5 0 1 1 4.5 8H8z" fill="currentColor" stroke="none" />,
  corrected: (
    <path d="M7 5.5 5.25 7.25 7 9M5.5 7.25h3.25a1.75 1.75 0 0 1 0 3.5" strokeWidth="1.25" />
  ),
  closed: <path d="m6 6 4 4m0-4-4 4" />,
};

/** Hidden from assistive technology, so the caller must also render the status as text. */
export function StatusIcon({
  status,
  className,
}: {
  status: Status;
  className?: string;
}): ReactNode {
  return (
    <svg
      aria-hidden
      viewBox="0 0 16 16"
      className={clsx('size-4 shrink-0', STATUS_COLORS[status], className)}
      fill="none"
      stroke="currentColor"
      strokeWidth="1.5"
      strokeLinecap="round"
      strokeLinejoin="round"
    >
      <circle cx="8" cy="8" r="6" strokeDasharray={status === 'proposed' ? '1.7 3' : undefined} />
      {STATUS_GLYPHS[status]}
    </svg>
  );
}

export function StatusLabel({
  status,
  label = STATUS_LABELS[status],
}: {
  status: Status;
  label?: string;
}): ReactNode {
  return (
    <span className="inline-flex items-center gap-1.5 whitespace-nowrap">
      <StatusIcon status={status} />
      {label}
    </span>
  );
}
