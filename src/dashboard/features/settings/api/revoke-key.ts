import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import type { KeyInfo } from '#/core/api/wire.ts';
import { isInconclusive } from '#/core/api/write.ts';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { toast } from '#/dashboard/stores/toast.ts';
import { keysQueryOptions } from './get-keys.ts';

export function useRevokeKey({
  actor,
  credential_id,
}: KeyInfo): UseMutationResult<void, DeskError, void> {
  const workspace = useWorkspace();
  const queryClient = useQueryClient();
  const id = `revoke:${credential_id}`;

  const mutation: UseMutationResult<void, DeskError, void> = useMutation({
    async mutationFn() {
      const error = await workspace
        .call('revokeKey', { credential_id })
        .then(() => undefined, toDeskError);
      // If only the response was lost, the refetched list shows that the key is revoked.
      const keys = await queryClient.fetchQuery(keysQueryOptions(workspace)).catch(() => []);
      const isRevoked = keys.some((key) => key.credential_id === credential_id && key.revoked_at);
      if (error && !isRevoked) throw error;
    },
    onSuccess: () => toast({ id, tone: 'good', title: `Revoked ${actor}’s key` }),
    onError(error) {
      const description = error.message;
      if (!isInconclusive(error))
        return toast({ id, tone: 'danger', title: 'Not revoked', description });
      const title = `Outcome unknown: ${actor}’s key may still work`;
      const action = { label: 'Retry', run: () => mutation.mutate() };
      toast({ id, tone: 'warn', title, description, action });
    },
  });
  return mutation;
}
