import { useQuery } from '@tanstack/react-query';
import { useId, useRef, type ReactNode } from 'react';
import { readRecords } from '#/core/records/read-records.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { QueryState } from '#/dashboard/components/query-state.tsx';
import { toRevision, type Revision } from '#/dashboard/features/records/api/get-revision.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

interface BaseRevisionProps {
  recordKey: string;
  children: (revision: Revision) => ReactNode;
}

/** Loads the revision that is current when a form opens, and ignores later ones. */
export function BaseRevision({ recordKey, children }: BaseRevisionProps): ReactNode {
  const { workspace } = useSession();
  const query = useQuery({
    queryKey: ['starting-revision', recordKey, useId()],
    queryFn: async (): Promise<Revision> => {
      const record = (await readRecords(workspace, [recordKey], { values: true })).get(recordKey);
      if (!record) throw new DeskError('not_found', 'No record has this key.');
      return toRevision(record);
    },
    gcTime: 0,
  });
  // All queries are reset when a backup was restored, and that must not close the form.
  const first = useRef<Revision>(undefined);
  first.current ??= query.data;
  if (first.current) return children(first.current);
  return (
    <div className="m-auto w-full max-w-xl p-4">
      <QueryState query={query} resourceName={recordKey}>
        {children}
      </QueryState>
    </div>
  );
}
