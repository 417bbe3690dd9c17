import { zodResolver } from '@hookform/resolvers/zod';
import { type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { isInconclusive } from '#/core/api/write.ts';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Code } from '#/dashboard/components/ui/code.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { useDeleteWorkspace } from '#/dashboard/features/settings/api/delete-workspace.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

export function DeleteWorkspaceDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workspace = useWorkspace();
  const { workspace_id } = workspace.principal;
  const { mutate, isPending, error } = useDeleteWorkspace();
  const idSchema = z.literal(workspace_id, 'That is not this workspace’s id.');
  const { register, handleSubmit, formState } = useForm({
    defaultValues: { confirm: '' },
    resolver: zodResolver(z.object({ confirm: z.string().trim().pipe(idSchema) })),
  });

  return (
    <Dialog
      title={`Delete ${workspace.name}?`}
      description="This removes every handoff, source and key, the whole journal and your drafts, and signs everyone out. It cannot be undone. Backups, exports and copies already made remain."
      onClose={onClose}
      onSubmit={() => isPending || void handleSubmit((input) => mutate(input))()}
      actions={
        <Button type="submit" size="md" variant="danger" isPending={isPending}>
          Delete workspace
        </Button>
      }
    >
      <Field
        label={
          <>
            To confirm, type its id: <Code>{workspace_id}</Code>
          </>
        }
        error={formState.errors.confirm?.message}
      >
        {(control) => (
          <Input
            {...control}
            {...register('confirm')}
            data-autofocus
            spellCheck={false}
            autoCapitalize="none"
          />
        )}
      </Field>
      {error &&
        (isInconclusive(error) ? (
          <Notice role="alert" tone="warn" title="Outcome unknown">
            {error.message} If the workspace was deleted, you are signed out as soon as the server
            answers again. It is safe to try again.
          </Notice>
        ) : (
          <ErrorNotice title="Nothing was deleted" error={error} />
        ))}
    </Dialog>
  );
}
