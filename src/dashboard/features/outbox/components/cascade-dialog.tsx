import type { ReactNode } from 'react';
import type { Row } from '#/core/replica/row.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { HandoffLines } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import type { ResolveDialog } from '#/dashboard/stores/dialogs.ts';

export function CascadeDialog({
  referrers,
  onResolve,
}: {
  referrers: Row[];
  onResolve: ResolveDialog<boolean>;
}): ReactNode {
  return (
    <Dialog
      title="Carry pins along?"
      description={`Every change makes a new revision, so pins to the old one go stale. That would keep ${pluralize(referrers.length, 'open handoff')} from agents:`}
      onClose={() => onResolve()}
      onSubmit={() => onResolve(true)}
      actions={
        <>
          <Button size="md" onClick={() => onResolve(false)}>
            Leave them stale
          </Button>
          <Button size="md" variant="primary" type="submit" shortcut="Enter" data-autofocus>
            Carry pins
          </Button>
        </>
      }
    >
      <HandoffLines rows={referrers} />
    </Dialog>
  );
}
