import { History } from 'lucide-react';
import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { confirm } from '#/dashboard/components/ui/confirm.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { resetForm, type FormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

export const PENDING_REASON = 'It has been submitted, so it cannot be discarded.';

export const confirmDiscard = (): Promise<boolean> =>
  confirm({
    title: 'Discard this draft?',
    description: 'Its text was never saved, and exists only in this browser.',
    confirmLabel: 'Discard draft',
    isDestructive: true,
  });

interface DraftProps {
  draft: FormDraft;
  /** A submitted draft cannot be discarded. */
  isLocked: boolean;
}

/** Tells the user that the form was opened with a stored draft. */
export function RestoredNotice({ draft, isLocked }: DraftProps): ReactNode {
  const session = useSession();
  if (!draft.restored) return null;
  const actions = (
    <>
      <Button onClick={() => resetForm(session, draft.target)}>Set aside</Button>
      <DiscardButton draft={draft} isLocked={isLocked} />
    </>
  );
  const title = (
    <>
      Draft restored from <Time at={draft.restored.at} />
    </>
  );
  return <Notice icon={History} title={title} actions={actions} />;
}

export function DiscardButton({
  draft,
  isLocked,
  ...buttonProps
}: DraftProps & { variant?: 'ghost' }): ReactNode {
  const session = useSession();
  async function discardDraft(): Promise<void> {
    if (!(await confirmDiscard())) return;
    draft.remove();
    resetForm(session, draft.target);
  }
  const disabledReason = isLocked ? PENDING_REASON : undefined;
  return (
    <Button {...buttonProps} disabledReason={disabledReason} onClick={() => void discardDraft()}>
      Discard
    </Button>
  );
}

export function StoreFullNotice({ draft }: Pick<DraftProps, 'draft'>): ReactNode {
  return (
    useStore(draft.state) === 'store_full' && (
      <Notice role="alert" tone="warn" title="This draft is not being kept">
        The browser’s storage is full or switched off, so a reload would lose your latest changes.
        Save them or copy them elsewhere first.
      </Notice>
    )
  );
}
