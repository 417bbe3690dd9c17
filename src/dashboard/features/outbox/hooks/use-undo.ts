import { useMutation } from '@tanstack/react-query';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { toast } from '#/dashboard/stores/toast.ts';

/** Returns a function that reverts the triage entry `entryId`, by default the latest one. */
export function useUndo(): (entryId?: string) => void {
  const { outbox } = useSession();
  const { mutate } = useMutation({
    mutationFn: async (entryId: string | undefined) => outbox.undo(entryId),
    onSuccess(hasUndone) {
      if (!hasUndone) toast({ title: 'Nothing to undo' });
    },
  });
  return (entryId) => mutate(entryId);
}
