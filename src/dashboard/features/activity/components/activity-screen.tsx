import { Activity as ActivityIcon, MousePointerClick, SearchX, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { z } from 'zod';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { ListAndDetail } from '#/dashboard/components/layout/list-and-detail.tsx';
import { DETAIL_CONTENT_CLASS, DetailPane } from '#/dashboard/components/layout/panes.tsx';
import { ScreenHeader } from '#/dashboard/components/layout/screen.tsx';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button, IconButton } from '#/dashboard/components/ui/button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { FilterSelect } from '#/dashboard/components/ui/select.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import type { ActivityFilter } from '#/dashboard/features/activity/api/get-activity.ts';
import type { EventHeader } from '#/dashboard/features/activity/api/get-event.ts';
import { useActivity, type Activity } from '#/dashboard/features/activity/hooks/use-activity.ts';
import { useNameOptions } from '#/dashboard/features/handoffs/hooks/use-name-options.ts';
import { positiveIntegerParam, urls, useQueryParams } from '#/dashboard/lib/urls.ts';
import { EventDetail, EventRow } from './activity-event.tsx';

const nameParam = z.string().min(1).optional().catch(undefined);
const paramsSchema = z.object({
  actor: nameParam,
  project: nameParam,
  event: positiveIntegerParam,
});

const getKey = ({ sequence }: EventHeader): string => String(sequence);

export function ActivityScreen(): ReactNode {
  const { event: openSequence, ...filter } = paramsSchema.parse(
    Object.fromEntries(useQueryParams()),
  );
  const activity = useActivity(filter);
  const isFiltered = Boolean(filter.actor ?? filter.project);
  const listUrl = urls.activity(filter);

  return (
    <ListAndDetail
      label="Activity"
      items={activity.events}
      getKey={getKey}
      getUrl={({ sequence }) => urls.activity({ ...filter, event: sequence })}
      renderRow={(event) => <EventRow event={event} />}
      listUrl={listUrl}
      openKey={openSequence?.toString()}
      onEndReached={activity.loadOlder}
      header={
        <>
          <ScreenHeader title="Activity" />
          <ActivityFilters filter={filter} actors={activity.actors} />
        </>
      }
      footer={<ActivityFooter activity={activity} isFiltered={isFiltered} />}
      emptyState={<EmptyActivity activity={activity} isFiltered={isFiltered} />}
      showsAllItems={activity.totalCount === 0 && !isFiltered}
      detail={
        openSequence && (
          <DetailPane
            label="Event"
            itemKey={openSequence}
            listUrl={listUrl}
            heading={`Event ${formatCount(openSequence)}`}
          >
            <div className={DETAIL_CONTENT_CLASS}>
              <EventDetail
                sequence={openSequence}
                listedEvent={activity.events.find(({ sequence }) => sequence === openSequence)}
              />
            </div>
          </DetailPane>
        )
      }
      placeholder={
        <EmptyState icon={MousePointerClick} title="No event is open">
          Every write is in the journal, under the name of the key that made it. Open one to see
          what it changed.
        </EmptyState>
      }
    />
  );
}

function ActivityFilters({
  filter,
  actors,
}: {
  filter: ActivityFilter;
  actors: ReadonlySet<string>;
}): ReactNode {
  const [, navigate] = useLocation();
  const actorOptions = useNameOptions(({ byAuthor }) => new Set([...actors, ...byAuthor.keys()]));
  const projectOptions = useNameOptions(({ byProject }) => byProject.keys());
  const updateFilter = (changes: ActivityFilter): void =>
    navigate(urls.activity({ ...filter, ...changes }));
  return (
    <div role="search" className="flex items-center gap-0.5 border-b px-3 py-2">
      <FilterSelect
        label="Actor"
        anyLabel="Anyone"
        value={filter.actor}
        options={actorOptions}
        onChange={(actor) => updateFilter({ actor })}
      />
      <FilterSelect
        label="Project"
        anyLabel="Any project, and sources"
        value={filter.project}
        options={projectOptions}
        onChange={(project) => updateFilter({ project })}
      />
      {(filter.actor ?? filter.project) && (
        <IconButton
          icon={X}
          label="Clear filters"
          className="ml-auto h-6!"
          onClick={() => navigate(urls.activity())}
        />
      )}
    </div>
  );
}

interface ActivityStateProps {
  activity: Activity;
  isFiltered: boolean;
}

function EmptyActivity({
  activity: { isLoadingOlder, unreadCount, error },
  isFiltered,
}: ActivityStateProps): ReactNode {
  if (error) return null;
  if (isLoadingOlder) return <Loading />;
  if (unreadCount > 0) {
    return (
      <EmptyState icon={SearchX} title="Nothing matches so far">
        Older events have not been searched yet.
      </EmptyState>
    );
  }
  return isFiltered ? (
    <EmptyState icon={SearchX} title="No event matches" />
  ) : (
    <EmptyState icon={ActivityIcon} title="Nothing has happened yet">
      Each write to a handoff or a source will appear here.
    </EmptyState>
  );
}

function ActivityFooter({ activity, isFiltered }: ActivityStateProps): ReactNode {
  const { events, unreadCount, totalCount, isLoadingOlder, error, loadOlder, retry } = activity;
  if (error) {
    return (
      <div className="border-t p-3">
        <ErrorNotice title="Could not read the journal" error={error} onRetry={retry} />
      </div>
    );
  }
  if (!totalCount) return null;
  const range =
    unreadCount > 0
      ? `newest ${formatCount(totalCount - unreadCount)} of ${pluralize(totalCount, 'event')}`
      : pluralize(totalCount, 'event');
  const matchSummary = `${pluralize(events.length, 'match', 'matches')} in ${unreadCount > 0 ? 'the' : 'all'} ${range}`;
  return (
    <div className="flex min-h-10 items-center justify-between gap-2 border-t py-1 pr-1.5 pl-4 text-xs text-faint tabular-nums">
      <p role="status" aria-busy={isLoadingOlder}>
        {isFiltered ? matchSummary : `${unreadCount > 0 ? 'The ' : ''}${range}`}
      </p>
      {unreadCount > 0 && (
        <Button isPending={isLoadingOlder} onClick={loadOlder}>
          {isFiltered ? 'Search older' : 'Show older'}
        </Button>
      )}
    </div>
  );
}
