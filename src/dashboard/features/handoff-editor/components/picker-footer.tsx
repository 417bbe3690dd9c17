import type { ReactNode } from 'react';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

interface PickerFooterProps {
  disabledReason?: string;
  isPending: boolean;
  onCancel: () => void;
}

export function PickerFooter({
  disabledReason,
  isPending,
  onCancel,
}: PickerFooterProps): ReactNode {
  const readOnlyReason = getReadOnlyReason(useWorkspace());
  return (
    <div className="flex justify-end gap-2">
      <Button size="md" variant="ghost" onClick={onCancel}>
        Cancel
      </Button>
      <Button
        type="submit"
        size="md"
        variant="primary"
        shortcut="Mod+Enter"
        disabledReason={readOnlyReason ?? disabledReason}
        isPending={isPending}
      >
        Save and pin
      </Button>
    </div>
  );
}
