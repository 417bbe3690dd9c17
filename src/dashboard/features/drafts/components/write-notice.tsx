import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button, getButtonClass } from '#/dashboard/components/ui/button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import type { FormWrite } from '#/dashboard/features/drafts/hooks/use-form-write.ts';
import { getPendingReason } from '#/dashboard/features/outbox/utils/describe-step.ts';
import { resetForm } from '#/dashboard/lib/drafts/form-draft.ts';
import type { OutboxEntry } from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxState } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';

/** The state of a form's write, for display beside its save button. */
export function WriteNotice({ write }: { write: FormWrite }): ReactNode {
  const session = useSession();
  const { draft, pendingEntry, savedElsewhere, isLocked, error } = write;
  if (pendingEntry) return <PendingNotice entry={pendingEntry} />;
  if (error) return <ErrorNotice title="Not saved" error={error} />;
  if (!savedElsewhere) return null;

  const actions = (
    <>
      <Link
        href={urls.record(savedElsewhere.key)}
        className={getButtonClass({ variant: 'primary' })}
      >
        Open it
      </Link>
      <Button onClick={() => resetForm(session, draft.target)}>Start again</Button>
    </>
  );
  return (
    <Notice
      role="alert"
      tone="accent"
      title="This draft was saved in another tab"
      actions={actions}
    >
      It is now {savedElsewhere.key}. {!isLocked && 'The text here differs from what was saved.'}
    </Notice>
  );
}

function PendingNotice({ entry: { id, isValidated } }: { entry: OutboxEntry }): ReactNode {
  const { outbox } = useSession();
  const error = useOutboxState(({ errors }) => errors[id]);
  const isStorageFull = useOutboxState((state) => state.isStorageFull);
  if (!error) return null;
  const actions = (
    <>
      <Button onClick={() => outbox.retryNow()}>Retry</Button>
      {!isValidated && <Button onClick={() => outbox.cancel(id)}>Keep editing</Button>}
    </>
  );
  return (
    <Notice
      role="alert"
      tone="warn"
      title={isValidated ? 'Outcome unknown' : 'Waiting to send'}
      actions={actions}
    >
      {error.message} {getPendingReason(isValidated, isStorageFull)}
    </Notice>
  );
}
