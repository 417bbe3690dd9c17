import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import type { DeskError } from '#/core/utils/errors.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { signOut } from '#/dashboard/lib/session/session.ts';

export function useDeleteWorkspace(): UseMutationResult<void, DeskError, { confirm: string }> {
  const { workspace, drafts, outbox } = useSession();
  return useMutation({
    async mutationFn(input) {
      await workspace.call('deleteWorkspace', input);
      drafts.clear();
      outbox.clear();
      signOut('workspace_deleted');
    },
  });
}
