import type { ReactNode } from 'react';
import type { Handoff } from '#/core/handoffs/handoff.ts';
import type { Row } from '#/core/replica/row.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { getStatusLabel, StatusLabel } from '#/dashboard/features/handoffs/components/status.tsx';
import type { GetAction } from '#/dashboard/features/triage/hooks/use-triage-actions.ts';
import type { CommandName } from '#/dashboard/features/triage/utils/triage-commands.ts';
import { runAction } from '#/dashboard/lib/actions.ts';

interface HandoffPropertiesProps {
  row: Row;
  handoff: Handoff;
  getAction: GetAction;
}

export function HandoffProperties({ row, handoff, getAction }: HandoffPropertiesProps): ReactNode {
  function renderEditable(name: CommandName, value: ReactNode): ReactNode {
    const action = getAction(name, [row]);
    return (
      <button
        type="button"
        title={action.disabledReason ?? `${action.label} (${action.keys?.[0]?.toUpperCase()})`}
        onClick={() => runAction(action)}
        className="relative -mx-1.5 min-h-6 cursor-pointer rounded-md px-1.5 text-left hover:bg-pressed"
      >
        {value}
        <span className="sr-only">. {action.label}</span>
      </button>
    );
  }

  const properties = {
    Status: <StatusLabel status={handoff.status} label={getStatusLabel(row)} />,
    'Review owner': renderEditable('reassign', <RevealedText text={handoff.review_owner} />),
    Author: row.created_by,
    ...(row.actor !== row.created_by && { 'Last writer': row.actor }),
    Expires: renderEditable('extend', <Time at={handoff.expires_at} />),
  };
  return (
    <dl className="flex flex-wrap gap-x-5 gap-y-2 xl:gap-x-8">
      {Object.entries(properties).map(([name, value]) => (
        <div key={name} className="min-w-0">
          <dt className="text-xs text-faint">{name}</dt>
          <dd className="flex min-h-6 items-center wrap-anywhere">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
