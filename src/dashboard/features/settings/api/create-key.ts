import { useMutation, useQueryClient, type UseMutationResult } from '@tanstack/react-query';
import { z } from 'zod';
import { nameSchema, SCOPES } from '#/core/api/record.ts';
import { findCredentials } from '#/core/credentials/credentials.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import { acknowledgeWholeWorkspace } from '#/dashboard/features/auth/components/acknowledgement.tsx';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { keysQueryOptions } from './get-keys.ts';

export const CREATE_KEY_MUTATION_KEY = ['create-key'];

export const createKeyInputSchema = z.object({
  actor: z
    .string()
    .trim()
    .min(1, 'Give it a name.')
    .refine((actor) => findCredentials(actor).length === 0, 'That looks like a secret, not a name.')
    .refine(
      (actor) => nameSchema.safeParse(actor).success,
      'Use up to 128 of a–z, A–Z, 0–9 and _ . : - with no spaces.',
    ),
  scope: z.enum(SCOPES),
});
type CreateKeyInput = z.output<typeof createKeyInputSchema>;

export interface NewKey {
  actor: string;
  key: string;
}

/** Passes the new key to `onCreated` instead of returning it, to keep it out of the cache. */
export function useCreateKey(
  onCreated: (newKey: NewKey) => void,
): UseMutationResult<void, DeskError, CreateKeyInput> {
  const workspace = useWorkspace();
  const queryClient = useQueryClient();
  return useMutation({
    mutationKey: CREATE_KEY_MUTATION_KEY,
    async mutationFn(input) {
      if (!(await acknowledgeWholeWorkspace(workspace.principal))) return;
      const { key } = await workspace.call('createKey', input);
      onCreated({ actor: input.actor, key });
    },
    onSettled: () => void queryClient.invalidateQueries(keysQueryOptions(workspace)),
    gcTime: 0,
  });
}
