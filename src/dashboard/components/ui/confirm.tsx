import type { ReactNode } from 'react';
import { openDialog } from '#/dashboard/stores/dialogs.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface ConfirmOptions {
  title: string;
  description: ReactNode;
  /** The label of the submit button. */
  confirmLabel: string;
  isDestructive?: boolean;
}

export async function confirm({
  title,
  description,
  confirmLabel,
  isDestructive,
}: ConfirmOptions): Promise<boolean> {
  const confirmed = await openDialog<true>((resolve) => (
    <Dialog
      title={title}
      description={description}
      onClose={() => resolve()}
      onSubmit={() => resolve(true)}
      actions={
        <Button
          type="submit"
          size="md"
          variant={isDestructive ? 'danger' : 'primary'}
          data-autofocus={isDestructive ? undefined : true}
        >
          {confirmLabel}
        </Button>
      }
    />
  ));
  return confirmed === true;
}
