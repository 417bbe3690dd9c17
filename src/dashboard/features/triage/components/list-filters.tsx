import { X } from 'lucide-react';
import type { ReactNode, Ref } from 'react';
import { STATUSES, type Status } from '#/core/handoffs/handoff.ts';
import { ATTENTION_KINDS } from '#/core/replica/attention.ts';
import { isFiltered } from '#/core/replica/row-filter.ts';
import type { Row } from '#/core/replica/row.ts';
import type { Sort } from '#/core/replica/sorted-rows.ts';
import { IconButton } from '#/dashboard/components/ui/button.tsx';
import { SearchBox } from '#/dashboard/components/ui/search-box.tsx';
import { FilterSelect } from '#/dashboard/components/ui/select.tsx';
import { ATTENTION_STYLES } from '#/dashboard/features/handoffs/components/attention-badge.tsx';
import { STATUS_LABELS } from '#/dashboard/features/handoffs/components/status.tsx';
import { useNameOptions } from '#/dashboard/features/handoffs/hooks/use-name-options.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import type { ListParams } from '#/dashboard/lib/urls.ts';
import { StatusBar } from './status-bar.tsx';

const SORT_OPTIONS: { value: Sort; label: string }[] = [
  { value: 'oldest', label: 'Oldest first' },
  { value: 'expiry', label: 'Soonest expiry' },
  { value: 'project', label: 'By project' },
];

const STATUS_OPTIONS = STATUSES.map((value) => ({ value, label: STATUS_LABELS[value] }));

const ATTENTION_OPTIONS = [
  { value: 'any' as const, label: 'Needs attention' },
  ...ATTENTION_KINDS.map((value) => ({ value, label: ATTENTION_STYLES[value].label })),
];

interface ListFiltersProps {
  params: ListParams;
  /** The rows that match `params`. */
  rows: Row[];
  hasStatusBar: boolean;
  onChange: (params: ListParams, options?: { replace: boolean }) => void;
  searchRef: Ref<HTMLInputElement>;
}

export function ListFilters(props: ListFiltersProps): ReactNode {
  const { params, rows, hasStatusBar, onChange, searchRef } = props;
  const projects = useNameOptions(({ byProject }) => byProject.keys());
  const owners = useNameOptions(({ byOwner }) => byOwner.keys());
  const authors = useNameOptions(({ byAuthor }) => byAuthor.keys());
  const { isInbox, project, status = [], owner = [], author, attention, q = '', sort } = params;
  const updateParams = (changes: ListParams): void => onChange({ ...params, ...changes });
  const ownerLabels = useReplica(({ counts }) =>
    [...new Set(owner.map((label) => counts.getOwnerSpelling(label)))].join(', '),
  );

  return (
    <div role="search" className="flex flex-col gap-1.5 border-b px-3 py-2">
      {hasStatusBar && (
        <StatusBar filter={params} rows={rows} onChange={(status) => updateParams({ status })} />
      )}
      <SearchBox
        label="Search handoffs"
        shortcut="/"
        ref={searchRef}
        maxLength={500}
        value={q}
        onChange={(event) => onChange({ ...params, q: event.target.value }, { replace: q !== '' })}
      />
      <div className="flex">
        <div className="flex min-w-0 flex-wrap items-center xl:gap-0.5">
          <FilterSelect
            label="Project"
            anyLabel="Any project"
            value={project}
            options={projects}
            onChange={(project) => updateParams({ project })}
          />
          {!isInbox && (
            <FilterSelect
              label="Status"
              anyLabel="Any status"
              value={
                status.length > 1
                  ? status.map((value) => STATUS_LABELS[value]).join(', ')
                  : status[0]
              }
              options={STATUS_OPTIONS}
              onChange={(value) => updateParams({ status: value ? [value as Status] : [] })}
            />
          )}
          <FilterSelect
            label="Owner"
            anyLabel="Any owner"
            value={ownerLabels || undefined}
            options={owners}
            onChange={(value) => updateParams({ owner: value ? [value] : [] })}
          />
          <FilterSelect
            label="Author"
            anyLabel="Any author"
            value={author}
            options={authors}
            onChange={(author) => updateParams({ author })}
          />
          <FilterSelect
            label="Attention"
            anyLabel="With or without"
            value={attention}
            options={ATTENTION_OPTIONS}
            onChange={(attention) => updateParams({ attention })}
          />
        </div>
        {isFiltered(params) && (
          <IconButton
            icon={X}
            label="Clear filters"
            className="ml-auto h-6! touch:h-9!"
            onClick={() => onChange({ isInbox, sort })}
          />
        )}
      </div>
    </div>
  );
}

export function SortSelect({
  params,
  onChange,
}: Pick<ListFiltersProps, 'params' | 'onChange'>): ReactNode {
  return (
    <FilterSelect
      label="Sort"
      anyLabel="Newest first"
      value={params.sort === 'newest' ? undefined : params.sort}
      options={SORT_OPTIONS}
      onChange={(sort) => onChange({ ...params, sort })}
    />
  );
}
