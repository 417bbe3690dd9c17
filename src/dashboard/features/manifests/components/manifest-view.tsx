import { Circle, CircleCheck, FolderCheck } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { BRIEF_PARTS, readManifest, type Manifest } from '#/core/manifests/manifest.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { BRIEF_LABELS } from '#/dashboard/features/manifests/utils/brief-labels.ts';
import { ManifestCheck } from './manifest-check.tsx';
import { CollapsibleRowList, FilePath, RowList } from './row-list.tsx';

/** Shows a stored manifest with a verify button, or as raw JSON if it is invalid. */
export function ManifestView({ value }: { value: unknown }): ReactNode {
  const [isChecking, setChecking] = useState(false);
  const manifest = useParsedManifest(value);
  if (manifest instanceof DeskError) return <InvalidManifest value={value} error={manifest} />;
  return (
    <div className="flex min-w-0 flex-col gap-4 text-sm">
      <ManifestClaims manifest={manifest} />
      {isChecking ? (
        <div className="border-t pt-4">
          <ManifestCheck manifest={manifest} autoFocus />
        </div>
      ) : (
        <Button icon={FolderCheck} className="self-start" onClick={() => setChecking(true)}>
          Verify against my files
        </Button>
      )}
    </div>
  );
}

export function useParsedManifest(value: unknown): Manifest | DeskError {
  return useMemo(() => {
    try {
      return readManifest(value);
    } catch (error) {
      return toDeskError(error);
    }
  }, [value]);
}

export function InvalidManifest({ value, error }: { value: unknown; error: DeskError }): ReactNode {
  return (
    <div className="flex min-w-0 flex-col gap-3">
      <Notice tone="danger" title="This manifest cannot be verified">
        <RevealedText text={error.message} />
      </Notice>
      <pre className="font-mono text-xs wrap-anywhere whitespace-pre-wrap">
        <RevealedText text={JSON.stringify(value, null, 2)} />
      </pre>
    </div>
  );
}

export function ManifestClaims({ manifest }: { manifest: Manifest }): ReactNode {
  const { brief, expected_revision } = manifest;
  const files = Object.entries(manifest.files);
  const presentParts = BRIEF_PARTS.filter((part) => brief?.[part]?.trim());
  const omittedParts = BRIEF_PARTS.filter((part) => !presentParts.includes(part));
  const items = manifest.items.toSorted(
    (a, b) => Number(a.status === 'done') - Number(b.status === 'done'),
  );
  return (
    <div className="@container flex min-w-0 flex-col gap-4">
      <dl className="grid gap-x-4 wrap-anywhere @md:grid-cols-[8.5rem_1fr] @md:gap-y-2">
        {presentParts.map((part) => (
          <Definition key={part} label={BRIEF_LABELS[part]}>
            <RevealedText text={brief?.[part] ?? ''} />
          </Definition>
        ))}
        {omittedParts.length > 0 && (
          <Definition label="Left out of the brief">
            <span className="text-faint italic">
              {omittedParts.map((part) => BRIEF_LABELS[part]).join(', ')}
            </span>
          </Definition>
        )}
        <Definition label="Made at revision">
          <span className="font-mono text-xs">
            <RevealedText text={String(expected_revision)} />
          </span>
        </Definition>
      </dl>
      {items.length > 0 && (
        <RowList label="Items" rows={items}>
          {({ id, status, evidence }) => (
            <>
              <div className="flex min-w-0 flex-1 flex-col">
                <span className="font-medium">
                  <RevealedText text={id} />
                </span>
                {evidence.length > 0 && (
                  <span className="text-faint">
                    <FilePath path={evidence.join(', ')} />
                  </span>
                )}
              </div>
              {status === 'done' ? (
                <Badge icon={CircleCheck}>Marked done</Badge>
              ) : (
                <Badge tone="accent" icon={Circle}>
                  To do
                </Badge>
              )}
            </>
          )}
        </RowList>
      )}
      <CollapsibleRowList label={pluralize(files.length, 'file')} rows={files}>
        {([path, hash]) => (
          <>
            <FilePath path={path} />
            <span className="font-mono text-2xs text-faint">{hash}</span>
          </>
        )}
      </CollapsibleRowList>
    </div>
  );
}

function Definition({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <>
      <dt className="text-faint @max-md:text-xs @max-md:not-first:mt-2">{label}</dt>
      <dd className="min-w-0 whitespace-pre-wrap">{children}</dd>
    </>
  );
}
