import { FileText, FileWarning } from 'lucide-react';
import { memo, useMemo, type ReactNode } from 'react';
import { Link } from 'wouter';
import { parseHandoff, parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { ListRow } from '#/dashboard/components/layout/list-row.tsx';
import { QueryState } from '#/dashboard/components/query-state.tsx';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { useEvent, type EventHeader } from '#/dashboard/features/activity/api/get-event.ts';
import { StatusIcon } from '#/dashboard/features/handoffs/components/status.tsx';
import { useRevisionPair, type Revision } from '#/dashboard/features/records/api/get-revision.ts';
import { RevisionChange } from '#/dashboard/features/records/components/revision-change.tsx';
import { RevisionFlags } from '#/dashboard/features/records/components/revision-flags.tsx';
import { summarizeChange } from '#/dashboard/features/records/utils/change-summary.ts';
import { summarizeSnapshotChange } from '#/dashboard/features/snapshots/utils/change-summary.ts';
import { useRecordHead, useRow } from '#/dashboard/lib/replica/use-replica.ts';
import { urls } from '#/dashboard/lib/urls.ts';

const MAX_SUBJECT_LENGTH = 200;

interface EventDescription {
  verb: string;
  /** The handoff's summary at the time, or the record's key. */
  subject: string;
  detail?: string;
  icon: ReactNode;
  revision?: Revision;
}

/** Describes `event` generically until its revision and the previous one have loaded. */
function useEventDescription(event: EventHeader): EventDescription {
  const { before, after } = useRevisionPair(event);
  const current = useRow(event.key)?.handoff;
  return useMemo(() => {
    const handoff = after ? parseHandoff(after) : current;
    const fallbackIcon = parseHandoffKey(event.key) ? <FileWarning /> : <FileText />;
    return {
      subject: handoff?.summary.slice(0, MAX_SUBJECT_LENGTH) ?? event.key,
      ...(after
        ? (summarizeSnapshotChange(event.key, before?.value, after.value) ??
          summarizeChange(before?.value, after.value))
        : { verb: 'wrote' }),
      icon: handoff ? <StatusIcon status={handoff.status} /> : fallbackIcon,
      revision: after,
    };
  }, [event.key, before, after, current]);
}

export const EventRow = memo(function EventRow({ event }: { event: EventHeader }): ReactNode {
  const { verb, subject, detail, icon, revision } = useEventDescription(event);
  const subtitleParts = [parseHandoffKey(event.key)?.project, `r${event.revision}`, detail];
  return (
    <ListRow
      icon={icon}
      title={
        <>
          <span className="font-medium">{event.actor}</span>{' '}
          <span className="text-faint">{verb}</span> <RevealedText text={subject} />
        </>
      }
      at={event.at}
      subtitle={<RevealedText text={subtitleParts.filter(Boolean).join(' · ')} />}
      badges={revision && <RevisionFlags revision={revision} />}
    />
  );
});

/** A URL can name an event that the list has not loaded. Without `listedEvent`, it is fetched. */
export function EventDetail({
  sequence,
  listedEvent,
}: {
  sequence: number;
  listedEvent?: EventHeader;
}): ReactNode {
  return (
    <QueryState query={useEvent(sequence, listedEvent)} resourceName="this event">
      {(event) => <LoadedEvent event={event} />}
    </QueryState>
  );
}

function LoadedEvent({ event }: { event: EventHeader }): ReactNode {
  const { key, revision: revisionNumber, actor, at } = event;
  const { verb, subject, detail, revision } = useEventDescription(event);
  const current = useRecordHead(key)?.revision ?? revisionNumber;
  return (
    <>
      <div className="flex flex-col gap-1.5 wrap-anywhere">
        <h2 className="text-lg font-semibold tracking-tight">
          {actor} <span className="font-normal text-soft">{verb}</span>{' '}
          <RevealedText text={subject} />
        </h2>
        <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-faint">
          <Link href={urls.record(key)} className="link">
            <RevealedText text={key} />
          </Link>
          <span>
            {current > revisionNumber
              ? `r${revisionNumber}, now at r${current}`
              : `r${revisionNumber}, current`}
          </span>
          <Time at={at} />
          {revision && <RevisionFlags revision={revision} />}
        </p>
        {detail && revisionNumber > 1 && (
          <p className="text-soft">
            <RevealedText text={detail} />
          </p>
        )}
      </div>
      <div className="[--scroll-box-height:none]">
        <RevisionChange pin={{ key, revision: revisionNumber }} />
      </div>
    </>
  );
}
