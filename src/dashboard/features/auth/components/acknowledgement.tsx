import { useState, type ReactNode } from 'react';
import type { Principal } from '#/core/api/wire.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Checkbox, FieldError } from '#/dashboard/components/ui/field.tsx';
import { readPreferences, updatePreferences } from '#/dashboard/lib/preferences.ts';
import { openDialog, type ResolveDialog } from '#/dashboard/stores/dialogs.ts';

/**
 * Prompts once per workspace, actor and device. Call it before any write or export, and abort on
 * false: only a true result permits setting `scope_confirmation`.
 */
export async function acknowledgeWholeWorkspace(principal: Principal): Promise<boolean> {
  if (readPreferences(principal).acknowledgedWholeWorkspace) return true;
  const isAcknowledged = await openDialog<true>((resolve) => (
    <AcknowledgementDialog resolve={resolve} />
  ));
  if (isAcknowledged) updatePreferences(principal, { acknowledgedWholeWorkspace: true });
  return isAcknowledged === true;
}

function AcknowledgementDialog({ resolve }: { resolve: ResolveDialog<true> }): ReactNode {
  const [isChecked, setChecked] = useState(false);
  const [wasSubmitted, setSubmitted] = useState(false);
  return (
    <Dialog
      title="Projects are labels, not permissions"
      description="Every person and agent with a key to this workspace can read every project in it. You are asked this once on this device."
      onClose={() => resolve()}
      onSubmit={() => (isChecked ? resolve(true) : setSubmitted(true))}
      actions={
        <Button type="submit" size="md" variant="primary">
          Go on
        </Button>
      }
    >
      <Checkbox
        data-autofocus
        checked={isChecked}
        onChange={(event) => setChecked(event.target.checked)}
      >
        <span className="font-medium">I understand that the whole workspace is shared</span>
        <span className="block text-xs text-faint">
          Each person confirms this for themselves. It does not give you permission to share
          anything outside the workspace.
        </span>
      </Checkbox>
      {wasSubmitted && !isChecked && <FieldError>Tick the box to go on.</FieldError>}
    </Dialog>
  );
}
