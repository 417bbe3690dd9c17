import { zodResolver } from '@hookform/resolvers/zod';
import { FolderOpen } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useForm } from 'react-hook-form';
import { z } from 'zod';
import { verifyManifest, type Verification } from '#/core/manifests/check.ts';
import type { Manifest } from '#/core/manifests/manifest.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Field, Input } from '#/dashboard/components/ui/field.tsx';
import { useHashing } from '#/dashboard/features/manifests/hooks/use-hashing.ts';
import type { FileSelection } from '#/dashboard/features/manifests/utils/file-selection.ts';
import { resolveRoot } from '#/dashboard/features/manifests/utils/resolve-root.ts';
import { onEnter } from '#/dashboard/lib/keyboard.ts';
import { DropZone } from './drop-zone.tsx';
import { HashingProgress } from './hashing-progress.tsx';
import { VerificationResult } from './verification-result.tsx';

interface ManifestCheckProps {
  manifest: Manifest;
  autoFocus?: boolean;
}

const STALE_SELECTION_MESSAGE =
  'The browser cannot see files that were added after you made this selection. Choose the directory again.';

const formSchema = z.object({
  revision: z.string().regex(/\S/, 'Give the revision that you have just read from the source.'),
});

function hasMissingFiles(verification: Verification): boolean {
  return (
    !verification.verified && verification.problems.some(({ code }) => code === 'file_missing')
  );
}

export function ManifestCheck({ manifest, autoFocus }: ManifestCheckProps): ReactNode {
  const [selection, setSelection] = useState<FileSelection>();
  // The revision is never prefilled or saved as a draft, because it must be read from the source.
  const form = useForm({ defaultValues: { revision: '' }, resolver: zodResolver(formSchema) });
  const { errors, isSubmitted } = form.formState;
  const hashing = useHashing<{ manifest: Manifest; verification: Verification }>();
  const verifyButton = useRef<HTMLButtonElement>(null);
  const lastVerified = useRef<FileSelection>(undefined);
  const { state } = hashing;

  function verifyFiles({ revision }: z.output<typeof formSchema>): void {
    if (!selection) return;
    void hashing.start(async (hashFiles) => {
      const root = await resolveRoot(selection, manifest.files, hashFiles);
      const verification = await verifyManifest(manifest, revision, root, hashFiles);
      // A file restored since the previous result is absent from a selection that is not live.
      if (
        hasMissingFiles(verification) &&
        !selection.isLive &&
        lastVerified.current === selection
      ) {
        throw new DeskError('unreadable_file', STALE_SELECTION_MESSAGE);
      }
      lastVerified.current = selection;
      return { manifest, verification };
    });
  }

  const submit = (): void => void form.handleSubmit(verifyFiles)();

  return (
    <div className="flex min-w-0 flex-col gap-4">
      <Field
        label="Current revision"
        hint={
          <>
            Read it from the real source now, such as with <code>git rev-parse HEAD</code>. Do not
            copy the manifest's.
          </>
        }
        error={errors.revision?.message}
      >
        {(control) => (
          <Input
            {...control}
            {...form.register('revision', { onChange: hashing.reset })}
            autoFocus={autoFocus}
            spellCheck={false}
            className="font-mono text-sm!"
            onKeyDown={onEnter(submit)}
          />
        )}
      </Field>
      <DropZone
        icon={FolderOpen}
        title={selection ? <RevealedText text={selection.label} /> : 'Drop your copy of the files'}
        hint={
          selection?.entries.every((entry) => 'file' in entry)
            ? 'Loose files are matched by name alone.'
            : 'Read in this browser, and never uploaded.'
        }
        error={isSubmitted && !selection ? 'Drop or choose the files to check.' : undefined}
        pickers={['directory', 'files']}
        hasSelection={selection !== undefined}
        onSelect={(nextSelection) => {
          setSelection(nextSelection);
          hashing.reset();
        }}
      />
      <div className="flex flex-wrap items-center gap-3">
        <Button
          ref={verifyButton}
          variant="primary"
          size="md"
          isPending={state.phase === 'running'}
          onClick={submit}
        >
          Verify
        </Button>
        <HashingProgress hashing={hashing} onCancel={() => verifyButton.current?.focus()} />
      </div>
      {state.phase === 'failed' && <ErrorNotice title="Could not verify" error={state.error} />}
      {state.phase === 'done' && state.result.manifest === manifest && (
        <VerificationResult {...state.result} />
      )}
    </div>
  );
}
