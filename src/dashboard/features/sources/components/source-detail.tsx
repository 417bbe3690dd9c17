import { useDeferredValue, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { RecordHead } from '#/core/api/record.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { FilterSelect } from '#/dashboard/components/ui/select.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { History } from '#/dashboard/features/records/components/history.tsx';
import { RevisionContent } from '#/dashboard/features/records/components/record-value.tsx';
import { RevisionDiff } from '#/dashboard/features/records/components/revision-diff.tsx';
import { KeyFlag } from '#/dashboard/features/records/components/revision-flags.tsx';
import { summarizeSnapshotChange } from '#/dashboard/features/snapshots/utils/change-summary.ts';
import {
  buildSourceUrl,
  type SourceParams,
} from '#/dashboard/features/sources/utils/source-params.ts';
import {
  countReferrers,
  useCitations,
  type Citation,
} from '#/dashboard/lib/replica/use-citations.ts';
import { useRecordHead, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { ReferrerList } from './referrer-list.tsx';
import { StaleCitations } from './stale-citations.tsx';

export function SourceDetail({ params }: { params: SourceParams }): ReactNode {
  const head = useRecordHead(params.key ?? '');
  const citations = useCitations(params.key ?? '');
  // Sections that fetch mount one frame late, so that holding `j` sends no requests.
  const isAfterFirstPaint = useDeferredValue(true, false);
  if (!head) return null;

  function renderReferrerBadge(revision: number): ReactNode {
    const citation = citations.find((candidate) => candidate.revision === revision);
    return citation && <Badge>Cited by {formatCount(countReferrers(citation))}</Badge>;
  }

  // A revision or comparison named in the URL comes first.
  const isContentRequested = params.from !== undefined || params.revision !== undefined;
  const staleCitations = <StaleCitations head={head} citations={citations} />;

  return (
    <>
      <div>
        <h2 className="text-xl font-semibold tracking-tight wrap-anywhere">
          <RevealedText text={head.key} /> <KeyFlag recordKey={head.key} />
        </h2>
        <p className="mt-1 wrap-anywhere text-faint">
          Revision {head.revision}, written by <span className="text-soft">{head.actor}</span>{' '}
          <Time at={head.at} />
          {head.created_by !== head.actor && ` · created by ${head.created_by}`}
        </p>
      </div>
      {isAfterFirstPaint && (
        <>
          {!isContentRequested && staleCitations}
          <SourceContent head={head} params={params} />
          {isContentRequested && staleCitations}
          <CitedBy head={head} citations={citations} />
          <Section title="History" level={3}>
            <History
              recordKey={head.key}
              renderAside={renderReferrerBadge}
              summarize={summarizeSnapshotChange}
            />
          </Section>
        </>
      )}
    </>
  );
}

/** Older revisions are reachable through the history or the `revision` URL parameter. */
const MAX_REVISION_OPTIONS = 100;

function SourceContent({ head, params }: { head: RecordHead; params: SourceParams }): ReactNode {
  const [, navigate] = useLocation();
  const { key, revision: current } = head;
  const { revision = current, from } = params;
  const getOptionsBelow = (limit: number): { value: string; label: string }[] =>
    Array.from({ length: Math.min(limit - 1, MAX_REVISION_OPTIONS) }, (_, index) => ({
      value: String(limit - 1 - index),
      label: `r${limit - 1 - index}`,
    }));
  const createChangeHandler = (name: 'revision' | 'from') => (value: string | undefined) =>
    navigate(buildSourceUrl({ ...params, [name]: value && Number(value) }));

  const selects = current > 1 && (
    <div className="flex gap-0.5">
      <FilterSelect
        label="Compare with"
        anyLabel="No comparison"
        value={from?.toString()}
        options={getOptionsBelow(current).map(({ value, label }) => ({
          value,
          label: `From ${label}`,
        }))}
        onChange={createChangeHandler('from')}
      />
      <FilterSelect
        label="Revision"
        anyLabel={`r${current} (current)`}
        value={revision === current ? undefined : String(revision)}
        options={getOptionsBelow(current)}
        onChange={createChangeHandler('revision')}
      />
    </div>
  );
  return (
    <Section
      title={from ? `Changes from r${from} to r${revision}` : `Content of r${revision}`}
      level={3}
      aside={selects}
    >
      <div className="overflow-hidden rounded-lg border">
        {from ? (
          <RevisionDiff recordKey={key} from={from} to={revision} />
        ) : (
          <RevisionContent pin={{ key, revision }} />
        )}
      </div>
    </Section>
  );
}

function CitedBy({ head, citations }: { head: RecordHead; citations: Citation[] }): ReactNode {
  const isComplete = useReplica((replica) => replica.isComplete);
  const rows = citations.flatMap(({ open, closed }) => open.concat(closed));
  return (
    <Section title={isComplete ? 'Cited by' : 'Cited by, so far'} level={3}>
      {rows.length > 0 ? (
        <ReferrerList rows={rows} source={head} />
      ) : (
        <p className="text-faint">
          {isComplete ? 'No handoff cites it.' : 'Still loading the handoffs…'}
        </p>
      )}
    </Section>
  );
}
