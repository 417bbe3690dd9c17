import { clsx } from 'clsx';
import { useEffect, useRef, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import type { FormWrite } from '#/dashboard/features/drafts/hooks/use-form-write.ts';
import type { FormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { DiscardButton, StoreFullNotice } from './draft-notice.tsx';
import { WriteNotice } from './write-notice.tsx';

interface FormFooterProps {
  draft: FormDraft;
  write: FormWrite;
  /** The label of the save button. */
  action: string;
  onCancel: () => void;
  className?: string;
  /** Further notices. */
  children?: ReactNode;
}

export function FormFooter(props: FormFooterProps): ReactNode {
  const { draft, write, action, onCancel, className, children } = props;
  const disabledReason = getReadOnlyReason(useWorkspace());
  const hasDraft = useStore(draft.state) === 'kept';
  const footer = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (write.error) footer.current?.scrollIntoView({ block: 'nearest' });
  }, [write.error]);
  return (
    <div ref={footer} className={clsx('flex flex-col gap-3', className)}>
      <StoreFullNotice draft={draft} />
      {children}
      <WriteNotice write={write} />
      <div className="flex items-center gap-2">
        <div className="flex min-w-0 flex-1 items-center gap-1 text-xs text-faint">
          {disabledReason ??
            (hasDraft && (
              <>
                <span className="truncate max-sm:hidden">Draft kept in this browser</span>
                <DiscardButton draft={draft} isLocked={write.isLocked} variant="ghost" />
              </>
            ))}
        </div>
        <Button size="md" variant="ghost" onClick={onCancel}>
          {hasDraft ? 'Finish later' : 'Cancel'}
        </Button>
        <Button
          type="submit"
          size="md"
          variant="primary"
          shortcut="Mod+Enter"
          disabledReason={disabledReason}
          isPending={write.isPending}
        >
          {action}
        </Button>
      </div>
    </div>
  );
}
