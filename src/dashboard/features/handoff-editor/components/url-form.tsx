import { zodResolver } from '@hookform/resolvers/zod';
import type { ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { readCurrentEvent } from '#/core/records/read-records.ts';
import { getUrlIssue } from '#/core/records/source-url.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { Form } from '#/dashboard/components/ui/form.tsx';
import { useEvidenceWrite } from '#/dashboard/features/handoff-editor/hooks/use-evidence-write.ts';
import { getUrlKey } from '#/dashboard/features/handoff-editor/utils/evidence-keys.ts';
import type { AddedEvidence } from '#/dashboard/features/handoff-editor/utils/form-values.ts';
import { isComposing } from '#/dashboard/lib/keyboard.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import type { ResolveDialog } from '#/dashboard/stores/dialogs.ts';
import { PickerFooter } from './picker-footer.tsx';

const urlFormSchema = z.object({
  url: z
    .string()
    .trim()
    .superRefine((url, context) => {
      const message = getUrlIssue(url);
      if (message) context.addIssue({ code: 'custom', message });
    }),
});

interface UrlFormProps {
  initialUrl: string;
  onResolve: ResolveDialog<AddedEvidence>;
}

/** Saves a URL as a source, or finds the source that already holds it. The URL is never fetched. */
export function UrlForm({ initialUrl, onResolve }: UrlFormProps): ReactNode {
  const { workspace, live } = useSession();
  const { findPending, createRecord } = useEvidenceWrite();
  const form = useForm({
    defaultValues: { url: initialUrl },
    resolver: zodResolver(urlFormSchema),
  });
  const { errors, isSubmitting } = form.formState;

  async function findOrCreateSource(url: URL): Promise<AddedEvidence | undefined> {
    // The record under the URL's key may have been revised to hold something else.
    for (let number = 1; ; number++) {
      const key = getUrlKey(url) + (number > 1 ? `-${number}` : '');
      const pending = findPending(key);
      if (pending) return pending;
      // Skipping the read lets a new URL be added offline. The write is conditional anyway.
      const isUnused = live.replica.isComplete && !live.replica.revisions.get(key);
      const event = isUnused ? undefined : await readCurrentEvent(workspace, key);
      if (!event) return createRecord(key, url.href);
      if (event.record.value === url.href) return { key, revision: event.record.revision };
    }
  }

  async function saveUrl({ url }: { url: string }): Promise<void> {
    try {
      const evidence = await findOrCreateSource(new URL(url));
      if (evidence) onResolve(evidence);
    } catch (error) {
      form.setError('url', { message: toDeskError(error).message }, { shouldFocus: true });
    }
  }
  const submit = (): void => void (isSubmitting || form.handleSubmit(saveUrl)());

  return (
    <Form aria-label="New URL" className="flex flex-col gap-4" onSubmit={submit}>
      <Field
        label="URL"
        hint="Only the URL is stored. The page is not fetched, so changes to it are not detected."
        error={errors.url?.message}
      >
        {(control) => (
          <Input
            {...control}
            {...form.register('url')}
            data-autofocus
            inputMode="url"
            autoComplete="off"
            spellCheck={false}
            placeholder="https://"
            onKeyDown={(event) => {
              const hasModifier = event.ctrlKey || event.metaKey;
              if (event.key === 'Enter' && !hasModifier && !isComposing(event)) submit();
            }}
          />
        )}
      </Field>
      <PickerFooter isPending={isSubmitting} onCancel={() => onResolve()} />
    </Form>
  );
}
