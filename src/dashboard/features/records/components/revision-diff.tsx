import { KeyRound } from 'lucide-react';
import { memo, Suspense, type ReactNode } from 'react';
import { isCheckLogKey, isSnapshotKey } from '#/core/snapshots/keys.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { DiffNote } from '#/dashboard/components/diff/diff-note.tsx';
import { QueryState } from '#/dashboard/components/query-state.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import {
  areSameUnmasked,
  useRevision,
  type Revision,
} from '#/dashboard/features/records/api/get-revision.ts';
import { CheckList, SnapshotDiff } from '#/dashboard/features/snapshots/components/lazy-views.ts';
import { ValueDiff } from './value-diff.tsx';

interface RevisionDiffProps {
  recordKey: string;
  from: number;
  to: number;
}

/** Loads revisions `from` and `to` of a record and shows their diff. */
export function RevisionDiff({ recordKey: key, from, to }: RevisionDiffProps): ReactNode {
  const beforeQuery = useRevision({ key, revision: from });
  const afterQuery = useRevision({ key, revision: to });
  return (
    <QueryState query={beforeQuery} resourceName={`revision ${from} of ${key}`}>
      {(before) => (
        <QueryState query={afterQuery} resourceName={`revision ${to} of ${key}`}>
          {(after) => <LoadedDiff key={`${key} ${from} ${to}`} before={before} after={after} />}
        </QueryState>
      )}
    </QueryState>
  );
}

const LoadedDiff = memo(function LoadedDiff({
  before,
  after,
}: Record<'before' | 'after', Revision>): ReactNode {
  const mayHideChange =
    (before.containsCredential || after.containsCredential) && !areSameUnmasked(before, after);
  if (mayHideChange && isJsonEqual(before.value, after.value)) {
    return (
      <Notice tone="danger" icon={KeyRound} title="Only masked text differs" className="m-2">
        A credential changed between these revisions, and credentials are never shown.
      </Notice>
    );
  }
  return (
    <>
      {mayHideChange && (
        <DiffNote>Credentials are masked, so a change inside one is not shown.</DiffNote>
      )}
      <Suspense fallback={<Loading />}>
        <KeyedDiff before={before} after={after} />
      </Suspense>
    </>
  );
});

/** Selects the diff for the record types that are identified by their key. */
function KeyedDiff({ before, after }: Record<'before' | 'after', Revision>): ReactNode {
  const values = { before: before.value, after: after.value };
  const jsonView = <ValueDiff {...values} />;
  if (isSnapshotKey(after.key))
    return <SnapshotDiff before={before} after={after} jsonView={jsonView} />;
  return isCheckLogKey(after.key) ? <CheckList {...values} jsonView={jsonView} /> : jsonView;
}
