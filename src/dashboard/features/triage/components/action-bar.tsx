import { Ellipsis, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { INBOX_STATUSES } from '#/core/handoffs/handoff.ts';
import type { Row } from '#/core/replica/row.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { showPalette } from '#/dashboard/components/palette.tsx';
import { ActionButton } from '#/dashboard/components/ui/action-button.tsx';
import { Button, IconButton } from '#/dashboard/components/ui/button.tsx';
import type { ListSelection } from '#/dashboard/features/triage/hooks/use-selection.ts';
import type { GetAction } from '#/dashboard/features/triage/hooks/use-triage-actions.ts';

// A narrow bar hides its shortcut hints, so that it stays on one line.
const BAR_CLASS =
  '@container flex min-h-12 shrink-0 flex-wrap items-center gap-1.5 border-t px-3 py-2';

function StatusButtons({
  getAction,
  isInInbox,
}: {
  getAction: GetAction;
  isInInbox: boolean;
}): ReactNode {
  return (
    <>
      <ActionButton action={getAction(isInInbox ? 'continue' : 'mark_ready')} variant="primary" />
      <ActionButton action={getAction('send_back')} />
      <ActionButton action={getAction('block')} />
      <ActionButton action={getAction('close')} />
    </>
  );
}

const isAwaitingReview = ({ handoff }: Row): boolean =>
  !handoff || INBOX_STATUSES.includes(handoff.status);

export function ActionBar({ row, getAction }: { row: Row; getAction: GetAction }): ReactNode {
  return (
    <div role="group" aria-label="Actions" className={`${BAR_CLASS} *:@max-md:without-keys`}>
      <StatusButtons getAction={getAction} isInInbox={isAwaitingReview(row)} />
      <div className="ml-auto flex gap-0.5">
        {(['edit', 'correct', 'add_to_context'] as const).map((name) => {
          const { icon = Ellipsis, label, keys, disabledReason, run } = getAction(name);
          const title = `${label} (${keys?.[0]?.toUpperCase()})`;
          return (
            <IconButton
              key={name}
              className="@max-lg:hidden"
              {...{ icon, label, title, disabledReason }}
              onClick={run}
            />
          );
        })}
        <IconButton icon={Ellipsis} label="More actions" onClick={showPalette} />
      </div>
    </div>
  );
}

export function BulkBar({
  selection,
  getAction,
}: {
  selection: ListSelection;
  getAction: GetAction;
}): ReactNode {
  return (
    <div
      role="group"
      aria-label="Selection"
      className={`${BAR_CLASS} bg-accent-wash *:@max-4xl:without-keys`}
    >
      <IconButton icon={X} label="Clear the selection" onClick={selection.clear} />
      <p role="status" className="mr-2 font-medium tabular-nums">
        {formatCount(selection.checked.size)} selected
      </p>
      <StatusButtons getAction={getAction} isInInbox={selection.targets.some(isAwaitingReview)} />
      <ActionButton action={getAction('repin')} />
      <ActionButton action={getAction('add_to_context')} />
      <Button variant="ghost" shortcut="Mod+k" onClick={showPalette}>
        More
      </Button>
    </div>
  );
}
