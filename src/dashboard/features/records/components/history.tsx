import { useState, type ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { useHistory } from '#/dashboard/features/records/api/get-history.ts';
import { useMyLastWrite } from '#/dashboard/features/records/api/get-my-last-write.ts';
import { useRecordHead } from '#/dashboard/lib/replica/use-replica.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { HistoryEntry, type HistoryEntryProps } from './history-entry.tsx';
import { RevisionDiff } from './revision-diff.tsx';

/** Each live revision costs one request, so after this many the history is reloaded as a page. */
const MAX_LIVE_REVISIONS = 20;

interface HistoryProps extends Pick<HistoryEntryProps, 'summarize'> {
  recordKey: string;
  /** Renders extra content at the end of each entry. */
  renderAside?: (revision: number) => ReactNode;
}

/** Lists a record's revisions, newest first, each with its authenticated actor and its diff. */
export function History({ recordKey, ...listProps }: HistoryProps): ReactNode {
  const head = useRecordHead(recordKey);
  return head ? <RevisionList key={recordKey} head={head} {...listProps} /> : null;
}

function RevisionList({
  head,
  renderAside,
  summarize,
}: { head: Pin } & Omit<HistoryProps, 'recordKey'>): ReactNode {
  const { key, revision: newest } = head;
  const [startRevision, setStartRevision] = useState(newest);
  if (newest < startRevision || newest > startRevision + MAX_LIVE_REVISIONS)
    setStartRevision(newest);
  const query = useHistory({ key, revision: startRevision });
  const { data: oldest, error } = query;
  const errorNotice = error && (
    <ErrorNotice
      title="Could not load the history"
      error={error}
      onRetry={() => void (oldest ? query.fetchNextPage() : query.refetch())}
    />
  );
  if (oldest === undefined) return errorNotice || <Loading />;

  const revisions = Array.from({ length: newest - oldest + 1 }, (_, index) => newest - index);
  return (
    <div className="flex flex-col gap-1">
      <ol aria-label="Revisions" className="-mx-2">
        {revisions.map((revision) => (
          <HistoryEntry
            key={revision}
            recordKey={key}
            revision={revision}
            aside={renderAside?.(revision)}
            summarize={summarize}
          />
        ))}
      </ol>
      {errorNotice}
      {oldest > 1 && !error && (
        <Button
          variant="ghost"
          className="-ml-2 self-start"
          isPending={query.isFetchingNextPage}
          onClick={() => void query.fetchNextPage()}
        >
          Show earlier ({pluralize(oldest - 1, 'revision')})
        </Button>
      )}
    </div>
  );
}

/** Shows the diff since the signed-in actor's last write, if others have written since. */
export function SinceMyLastWrite({ recordKey }: { recordKey: string }): ReactNode {
  const head = useRecordHead(recordKey);
  const { actor } = useWorkspace().principal;
  return head && head.revision > 1 && head.actor !== actor ? <ChangesByOthers head={head} /> : null;
}

function ChangesByOthers({ head }: { head: Pin }): ReactNode {
  const { data: ownRevision, error, refetch } = useMyLastWrite(head);
  if (error) {
    const title = 'Could not find what changed since you last acted';
    return <ErrorNotice title={title} error={error} onRetry={() => void refetch()} />;
  }
  if (!ownRevision) return null;
  const range = (
    <span className="text-xs text-faint tabular-nums">
      r{ownRevision} → r{head.revision}
    </span>
  );
  return (
    <Section title="Since you last acted" level={3} aside={range}>
      <div className="overflow-hidden rounded-lg border">
        <RevisionDiff recordKey={head.key} from={ownRevision} to={head.revision} />
      </div>
    </Section>
  );
}
