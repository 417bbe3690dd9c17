import { zodResolver } from '@hookform/resolvers/zod';
import { useQueryClient } from '@tanstack/react-query';
import { type ReactNode } from 'react';
import { useController, useForm, useWatch } from 'react-hook-form';
import { SCOPES } from '#/core/api/record.ts';
import { isInconclusive } from '#/core/api/write.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import {
  CREATE_KEY_MUTATION_KEY,
  createKeyInputSchema,
  useCreateKey,
  type NewKey,
} from '#/dashboard/features/settings/api/create-key.ts';
import { useKeys } from '#/dashboard/features/settings/api/get-keys.ts';
import { SCOPE_LABELS } from '#/dashboard/features/settings/utils/scopes.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';

const SCOPE_OPTIONS = SCOPES.map((value) => ({ value, label: SCOPE_LABELS[value].label }));

interface NewKeyDialogProps {
  title: string;
  description: string;
  placeholder: string;
  /** When false, the key gets the `write` scope. */
  hasScopeField?: boolean;
  /** Renders the dialog that replaces this one. The new key is stored nowhere else. */
  renderKey: (created: NewKey, onDone: () => void) => ReactNode;
  onClose: () => void;
}

export function NewKeyDialog(props: NewKeyDialogProps): ReactNode {
  const { title, description, placeholder, hasScopeField, renderKey, onClose } = props;
  const queryClient = useQueryClient();
  const { data: keys = [] } = useKeys();
  const creation = useCreateKey((newKey) => {
    onClose();
    // Rendered outside the route, so that browser navigation cannot unmount the key's only view.
    void openDialog((close) => renderKey(newKey, () => close()));
  });

  const form = useForm({
    defaultValues: { actor: '', scope: 'write' as const },
    resolver: zodResolver(createKeyInputSchema),
  });
  const actor = useWatch({ control: form.control, name: 'actor' }).trim();
  const { field: scope } = useController({ control: form.control, name: 'scope' });
  const submit = form.handleSubmit((input) => {
    // `isMutating` updates synchronously, unlike `isPending`, so a double click creates one key.
    if (!queryClient.isMutating({ mutationKey: CREATE_KEY_MUTATION_KEY })) creation.mutate(input);
  });

  const hasActiveKey =
    !creation.isPending && keys.some((key) => key.actor === actor && !key.revoked_at);
  return (
    <Dialog
      size="md"
      title={title}
      description={description}
      // Closing during the request would hide an error or an unknown outcome.
      onClose={() => creation.isPending || onClose()}
      onSubmit={() => void submit()}
      actions={
        <Button type="submit" size="md" variant="primary" isPending={creation.isPending}>
          Create key
        </Button>
      }
    >
      <Field
        label="Name"
        error={form.formState.errors.actor?.message}
        hint={
          hasActiveKey
            ? `${actor} has a key already. What either key writes will carry the same name.`
            : 'Everything written with the key carries this name.'
        }
      >
        {(control) => (
          <Input
            {...control}
            {...form.register('actor')}
            data-autofocus
            spellCheck={false}
            autoCapitalize="none"
            placeholder={placeholder}
          />
        )}
      </Field>
      {hasScopeField && (
        <div className="flex flex-col gap-1.5">
          <p className="font-medium">Scope</p>
          <Segmented
            label="Scope"
            value={scope.value}
            options={SCOPE_OPTIONS}
            onChange={scope.onChange}
          />
          <p className="text-xs text-faint">They may {SCOPE_LABELS[scope.value].permissions}.</p>
        </div>
      )}
      {creation.error && <CreateKeyError error={creation.error} />}
    </Dialog>
  );
}

function CreateKeyError({ error }: { error: DeskError }): ReactNode {
  if (!isInconclusive(error)) return <ErrorNotice title="No key was created" error={error} />;
  return (
    <Notice role="alert" tone="warn" title="Outcome unknown">
      {error.message} A key may have been created, but its secret cannot be shown again. Create
      another, and revoke the first if it appears under Keys.
    </Notice>
  );
}
