import { useState, type ReactNode } from 'react';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import {
  setOfferedKey,
  switchToOfferedKey,
  useSessionStore,
} from '#/dashboard/lib/session/session.ts';

/** Confirms a key switch, so that a link cannot silently redirect writes to another workspace. */
export function SwitchKeyDialog(): ReactNode {
  const key = useSessionStore((store) => store.offeredKey);
  const state = useSessionStore((store) => store.state);
  if (!key || state.status === 'opening') return null;
  const workspace = state.status === 'open' ? state.session.workspace : undefined;
  const currentIdentity = workspace
    ? `You are signed in to ${workspace.name} as ${workspace.principal.actor}. `
    : '';
  return (
    <SwitchKeyForm
      key={key}
      description={`${currentIdentity}The link holds another key, perhaps for another workspace. Your drafts are kept either way.`}
    />
  );
}

function SwitchKeyForm({ description }: { description: string }): ReactNode {
  const [isPending, setPending] = useState(false);
  const [error, setError] = useState<DeskError>();

  async function submitSwitch(): Promise<void> {
    setPending(true);
    setError(undefined);
    await switchToOfferedKey().catch((caught: unknown) => setError(toDeskError(caught)));
    setPending(false);
  }

  return (
    <Dialog
      title="Switch to this link’s key?"
      description={description}
      onClose={() => setOfferedKey(undefined)}
      onSubmit={() => void submitSwitch()}
      actions={
        <Button type="submit" size="md" variant="primary" isPending={isPending}>
          Switch
        </Button>
      }
    >
      {error && <ErrorNotice title="The link failed, so your current key is kept" error={error} />}
    </Dialog>
  );
}
