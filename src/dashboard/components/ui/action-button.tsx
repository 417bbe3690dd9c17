import type { ComponentProps, ReactNode } from 'react';
import type { Action } from '#/dashboard/lib/actions.ts';
import { Button } from './button.tsx';

interface ActionButtonProps extends ComponentProps<typeof Button> {
  action: Action;
}

/** Renders `action` as a button with its shortcut and its `disabledReason`. */
export function ActionButton({
  action,
  children = action.label,
  ...props
}: ActionButtonProps): ReactNode {
  return (
    <Button
      shortcut={action.keys?.[0]}
      disabledReason={action.disabledReason}
      // The first click of a double-click may have selected another row, so the second is ignored.
      onClick={({ detail }) => detail <= 1 && action.run()}
      {...props}
    >
      {children}
    </Button>
  );
}
