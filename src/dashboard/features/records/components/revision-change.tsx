import { useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { Segmented } from '#/dashboard/components/ui/segmented.tsx';
import { RevisionContent } from './record-value.tsx';
import { RevisionDiff } from './revision-diff.tsx';

/** Shows either the diff that a revision introduced or its full content. */
export function RevisionChange({ pin }: { pin: Pin }): ReactNode {
  const { key, revision } = pin;
  const [view, setView] = useState<'changes' | 'content'>('changes');
  const options = [
    { value: 'changes', label: `Changes from r${revision - 1}` },
    { value: 'content', label: `All of r${revision}` },
  ] as const;
  return (
    <div className="overflow-hidden rounded-lg border">
      {revision > 1 && (
        <div className="border-b bg-sunken px-2 py-1.5">
          <Segmented
            label={`Show of revision ${revision}`}
            value={view}
            options={options}
            onChange={setView}
          />
        </div>
      )}
      {revision > 1 && view === 'changes' ? (
        <RevisionDiff recordKey={key} from={revision - 1} to={revision} />
      ) : (
        <RevisionContent pin={pin} />
      )}
    </div>
  );
}
