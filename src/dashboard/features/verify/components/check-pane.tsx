import { FileJson } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import {
  MANIFEST_LIMITS,
  parseManifestJson,
  readManifest,
  type Manifest,
} from '#/core/manifests/manifest.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { QueryState } from '#/dashboard/components/query-state.tsx';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { DropZone } from '#/dashboard/features/manifests/components/drop-zone.tsx';
import { ManifestCheck } from '#/dashboard/features/manifests/components/manifest-check.tsx';
import {
  InvalidManifest,
  ManifestClaims,
  useParsedManifest,
} from '#/dashboard/features/manifests/components/manifest-view.tsx';
import {
  readSelectedText,
  type FileSelection,
} from '#/dashboard/features/manifests/utils/file-selection.ts';
import { useRevision } from '#/dashboard/features/records/api/get-revision.ts';
import { useRecordHead } from '#/dashboard/lib/replica/use-replica.ts';
import { SavedManifestSelect } from './saved-manifest-select.tsx';

interface CheckPaneProps {
  pin: Pin | undefined;
  onPin: (pin: Pin | undefined) => void;
}

/** Verifies local files against a manifest from the workspace or from a file. */
export function CheckPane({ pin, onPin }: CheckPaneProps): ReactNode {
  const [manifestFile, setManifestFile] = useState<{
    label: string;
    manifest?: Manifest;
    error?: string;
  }>();
  const file = pin ? undefined : manifestFile;

  async function openManifestFile(selection: FileSelection): Promise<void> {
    const { label } = selection;
    try {
      setManifestFile({ label, manifest: await readManifestFile(selection) });
    } catch (error) {
      setManifestFile({ label, error: toDeskError(error).message });
    }
    if (pin) onPin(undefined);
  }

  return (
    <>
      <div className="flex flex-col gap-3">
        <SavedManifestSelect pin={pin} onChange={onPin} />
        <DropZone
          icon={FileJson}
          title={file ? <RevealedText text={file.label} /> : 'Drop a manifest file'}
          hint="JSON, such as from handoff-desk manifest create."
          error={file?.error}
          pickers={['manifest']}
          hasSelection={file?.manifest !== undefined}
          onSelect={(selection) => void openManifestFile(selection)}
        />
      </div>
      {pin ? <PinnedCheck pin={pin} onPin={onPin} /> : <ClaimsAndCheck value={file?.manifest} />}
    </>
  );
}

async function readManifestFile({ entries: [entry, ...others] }: FileSelection): Promise<Manifest> {
  if (!entry || !('file' in entry) || others.length > 0) {
    throw new DeskError('invalid_manifest', 'Give one manifest file first. The folder comes next.');
  }
  const file = await entry.file();
  if (file.size > MANIFEST_LIMITS.fileBytes) {
    throw new DeskError('too_large', `${file.name} is over 8 MiB, the limit for a manifest.`);
  }
  return readManifest(parseManifestJson(file.name, await readSelectedText(file)));
}

function PinnedCheck({ pin, onPin }: { pin: Pin; onPin: (pin: Pin) => void }): ReactNode {
  const { key, revision } = pin;
  const currentRevision = useRecordHead(key)?.revision ?? revision;
  return (
    <>
      {currentRevision > revision && (
        <Notice
          tone="warn"
          title={`This manifest changed: r${revision} → r${currentRevision}`}
          actions={
            <Button onClick={() => onPin({ key, revision: currentRevision })}>
              Show r{currentRevision}
            </Button>
          }
        />
      )}
      <QueryState query={useRevision(pin)} resourceName={key}>
        {({ value }) => <ClaimsAndCheck value={value} />}
      </QueryState>
    </>
  );
}

function ClaimsAndCheck({ value }: { value: unknown }): ReactNode {
  const manifest = useParsedManifest(value);
  if (value === undefined) return null;
  if (manifest instanceof DeskError) return <InvalidManifest value={value} error={manifest} />;
  return (
    <>
      <Section title="What it claims">
        <ManifestClaims manifest={manifest} />
      </Section>
      <Section title="Your copy">
        <ManifestCheck manifest={manifest} />
      </Section>
    </>
  );
}
