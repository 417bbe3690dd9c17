import { useQueryClient } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import {
  revisionQueryOptions,
  type Revision,
} from '#/dashboard/features/records/api/get-revision.ts';
import { MISSING_BASE_REVISION } from '#/dashboard/lib/drafts/form-draft.ts';
import { useRecordHead } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';

interface ConcurrentEdit {
  /** Whether the record's current revision differs from the form's base. */
  exists: boolean;
  /** Records a revision conflict, which can arrive before the replica has the revision. */
  onConflict: (error: DeskError) => boolean;
  startMerge: () => Promise<void>;
  notice: ReactNode;
}

/** Detects a concurrent edit of the form's record. Only `merge` changes the form, on request. */
export function useConcurrentEdit(
  base: Pin,
  merge: (base: Revision | undefined, theirs: Revision) => Promise<void>,
): ConcurrentEdit {
  const { workspace } = useSession();
  const queryClient = useQueryClient();
  const head = useRecordHead(base.key);
  const [conflictRevision, setConflictRevision] = useState(0);
  const [error, setError] = useState<DeskError>();
  const latestRevision = Math.max(head?.revision ?? 0, conflictRevision);
  const isBaseMissing = base.revision === MISSING_BASE_REVISION;
  const exists = isBaseMissing || (base.revision > 0 && latestRevision > base.revision);

  async function startMerge(): Promise<void> {
    const fetchRevision = (revision: number): Promise<Revision> =>
      queryClient.fetchQuery(revisionQueryOptions(workspace, { key: base.key, revision }));
    setError(undefined);
    const from = isBaseMissing ? undefined : fetchRevision(base.revision);
    const sides = await Promise.all([from, fetchRevision(latestRevision)]).catch((caught) =>
      setError(toDeskError(caught)),
    );
    if (sides) await merge(...sides);
  }

  function onConflict({ code, details }: DeskError): boolean {
    const current = Math.max(Number(details.current_revision ?? 0), latestRevision);
    if (code !== 'revision_conflict' || base.revision === 0 || current <= base.revision) {
      return false;
    }
    setConflictRevision(current);
    return true;
  }

  const actor = head?.revision === latestRevision ? head.actor : 'Someone else';
  const title = isBaseMissing
    ? 'A backup was restored, and the revision that this draft started from is gone'
    : `${actor} saved r${latestRevision} while you were editing`;
  const notice = exists && (
    <Notice
      role="alert"
      tone="warn"
      title={title}
      actions={<Button onClick={() => void startMerge()}>Review and merge</Button>}
    >
      {error ? error.message : 'Your changes are still here. Merge the two, then save.'}
    </Notice>
  );
  return { exists, onConflict, startMerge, notice };
}
