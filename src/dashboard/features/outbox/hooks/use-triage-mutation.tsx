import { getDependents, getOpenReferrers } from '#/core/replica/dependents.ts';
import type { Replica } from '#/core/replica/replica.ts';
import type { Row } from '#/core/replica/row.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import { acknowledgeWholeWorkspace } from '#/dashboard/features/auth/components/acknowledgement.tsx';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';
import type { StepRequest } from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxMutation } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';
import { toast } from '#/dashboard/stores/toast.ts';

const CascadeDialog = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/outbox/components/cascade-dialog.tsx')).CascadeDialog,
);

interface TriageOptions {
  /** Called after the last confirmation, just before the optimistic update. */
  onStart?: () => void;
}

/** Asks for the confirmations that `steps` need, then submits them. Resolves when they finish. */
export type SubmitTriage = (steps: StepRequest[], options?: TriageOptions) => Promise<void>;

export function useTriageMutation(): SubmitTriage {
  const { workspace, live, outbox } = useSession();
  const { mutateAsync } = useOutboxMutation();

  return async (requested, { onStart } = {}) => {
    if (!(await acknowledgeWholeWorkspace(workspace.principal))) return;
    const active = requested.filter(({ result }) => !result);
    const dependents = getDependents(live.replica, active);
    const cascadesPins = await confirmCascade([
      ...findReferrers(live.replica, active),
      ...dependents,
    ]);
    if (cascadesPins === undefined) return;

    const cascaded = (cascadesPins ? dependents : []).map(({ key, revision }): StepRequest => ({
      key,
      revision,
      action: { kind: 'cascade' },
    }));
    // A skipped handoff can still have its pins cascaded, and a batch has one step for each key.
    const steps = new Map([...requested, ...cascaded].map((step) => [step.key, step]));
    onStart?.();
    await mutateAsync({
      source: { type: 'triage' },
      // This tab's earlier write to the same handoff may have finished while a dialog was open.
      steps: [...steps.values()].map((step) => ({
        ...step,
        revision: outbox.skipOwnRevisions(step),
      })),
      cascadesPins,
    }).catch((error: unknown) =>
      toast({ tone: 'danger', title: 'Not saved', description: toDeskError(error).message }),
    );
  };
}

/** Asks whether the pins of `referrers` should follow. Resolves to undefined if the user cancels. */
export async function confirmCascade(referrers: Row[]): Promise<boolean | undefined> {
  if (referrers.length === 0) return false;
  return openDialog<boolean>((resolve) => (
    <CascadeDialog referrers={referrers} onResolve={resolve} />
  ));
}

/** Returns the handoffs in `steps` that stay open and pin, or will pin, another one in `steps`. */
function findReferrers(replica: Replica, steps: readonly StepRequest[]): Row[] {
  const keys = new Set(steps.map(({ key }) => key));
  const referrers = new Set(steps.flatMap((step) => getOpenReferrers(replica, step)));
  return steps.flatMap(({ key, action }) => {
    const row = replica.rows.get(key);
    const willPin = action.kind === 'repin' && action.pins.some((pin) => keys.has(pin.key));
    return row && action.kind !== 'close' && (referrers.has(row) || willPin) ? row : [];
  });
}
