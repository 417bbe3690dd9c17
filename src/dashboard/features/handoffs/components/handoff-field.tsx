import type { ReactNode } from 'react';
import type { Handoff } from '#/core/handoffs/handoff.ts';
import { formatLocalTime } from '#/dashboard/lib/format.ts';
import { STATUS_LABELS } from './status.tsx';

/** Formats a field for display, with one line per pin. */
export function formatFieldValue(handoff: Handoff, field: keyof Handoff): string {
  switch (field) {
    case 'status':
      return STATUS_LABELS[handoff.status];
    case 'expires_at':
      return formatLocalTime(Date.parse(handoff.expires_at));
    case 'evidence':
    case 'corrects':
      return [handoff[field] ?? []]
        .flat()
        .map(({ key, revision }) => `${key} r${revision}`)
        .join('\n');
    default:
      return handoff[field];
  }
}

/** A term and its value in a `<dl>`. They are side by side, or stacked if `isLong`. */
export function FieldRow(props: {
  label: string;
  isLong?: boolean;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={props.isLong ? undefined : 'flex items-baseline gap-3 px-3 py-1.5'}>
      <dt className={`text-xs text-faint ${props.isLong ? 'px-3 pt-2 pb-1' : 'w-24 shrink-0'}`}>
        {props.label}
      </dt>
      <dd className="min-w-0 wrap-anywhere">{props.children}</dd>
    </div>
  );
}
