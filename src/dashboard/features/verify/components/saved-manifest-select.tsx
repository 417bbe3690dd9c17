import type { ReactNode } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { compareNewestFirst, type Pin } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { MANIFEST_PREFIX } from '#/core/manifests/manifest.ts';
import { Field } from '#/dashboard/components/ui/field.tsx';
import { Select } from '#/dashboard/components/ui/select.tsx';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

const MAX_OPTIONS = 200;

interface SavedManifestSelectProps {
  pin: Pin | undefined;
  onChange: (pin: Pin | undefined) => void;
}

export function SavedManifestSelect({ pin, onChange }: SavedManifestSelectProps): ReactNode {
  const { live } = useSession();
  const manifests = useReplica(
    useShallow(({ sources }) =>
      [...sources.values()]
        .filter(({ key }) => key.startsWith(MANIFEST_PREFIX))
        .sort(compareNewestFirst),
    ),
  );
  const keys = new Set(
    [...manifests.slice(0, MAX_OPTIONS), ...(pin ? [pin] : [])].map(({ key }) => key),
  );
  if (keys.size === 0) return null;

  return (
    <Field
      label="Saved manifest"
      hint={
        manifests.length > MAX_OPTIONS &&
        `The newest ${MAX_OPTIONS}. Older ones can be verified from Sources.`
      }
    >
      {(control) => (
        <Select
          {...control}
          value={pin?.key ?? ''}
          onChange={({ target }) => onChange(live.replica.sources.get(target.value))}
        >
          <option value="">Choose one…</option>
          {[...keys].map((key) => (
            <option key={key} value={key}>
              {maskCredentials(key)}
            </option>
          ))}
        </Select>
      )}
    </Field>
  );
}
