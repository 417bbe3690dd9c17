import { Search } from 'lucide-react';
import { useMemo, useRef, type ReactNode } from 'react';
import { useLocation, useParams } from 'wouter';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { formatHandoffKey, INBOX_STATUSES, type HandoffName } from '#/core/handoffs/handoff.ts';
import { isFiltered } from '#/core/replica/row-filter.ts';
import type { Row } from '#/core/replica/row.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { ListAndDetail } from '#/dashboard/components/layout/list-and-detail.tsx';
import { ScreenHeader } from '#/dashboard/components/layout/screen.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { useSelection } from '#/dashboard/features/triage/hooks/use-selection.ts';
import { useTriageActions } from '#/dashboard/features/triage/hooks/use-triage-actions.ts';
import { useActions } from '#/dashboard/lib/actions.ts';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { getListViewName } from '#/dashboard/lib/list-view-name.ts';
import { useUnsavedSteps } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useMyLabels } from '#/dashboard/lib/preferences.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useRows } from '#/dashboard/lib/replica/use-rows.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { urls, type ListParams } from '#/dashboard/lib/urls.ts';
import { BulkBar } from './action-bar.tsx';
import { EmptyList } from './empty-list.tsx';
import { DetailPlaceholder, HandoffDetail } from './handoff-detail.tsx';
import { HandoffRow } from './handoff-row.tsx';
import { ListFilters, SortSelect } from './list-filters.tsx';
import { UnreadChangesNotice } from './unread-changes-notice.tsx';

const getKey = ({ key }: Row): string => key;

export function HandoffsScreen(): ReactNode {
  const [, navigate] = useLocation();
  const { project, id } = useParams<Partial<HandoffName>>();
  const openName = project && id ? { project, id } : undefined;
  const openKey = openName && formatHandoffKey(openName);
  const params = useListParams();
  const filter = useMemo(
    () => (params.isInbox ? { ...params, status: INBOX_STATUSES } : params),
    [params],
  );
  const { rows: matchingRows, isScanning } = useRows(filter, params.sort);
  const selection = useSelection(matchingRows, params, openKey);
  const { rows, cursor, checked } = selection;
  const unsavedSteps = useUnsavedSteps();

  const searchRef = useRef<HTMLInputElement>(null);
  function focusSearch(): void {
    searchRef.current?.focus();
    searchRef.current?.select();
  }
  useActions([
    { group: 'List', label: 'Search handoffs', icon: Search, keys: ['/'], run: focusSearch },
  ]);
  // The palette lists the last registered actions first, so these follow the search action.
  const getAction = useTriageActions(selection);

  const isComplete = useReplica((replica) => replica.isComplete);
  const listView = getListViewName(params, {
    actor: useWorkspace().principal.actor,
    labels: useMyLabels(),
  });
  const showsAllItems = isComplete && !isScanning && !isFiltered(params);
  const hasControls = !showsAllItems || rows.length > 0 || openName !== undefined;
  const setParams = (next: ListParams, options?: { replace: boolean }): void =>
    navigate(openName ? urls.handoff(openName, next) : urls.list(next), options);

  const header = (
    <>
      <ScreenHeader
        title={'project' in listView ? maskCredentials(listView.project) : listView.name}
        actions={hasControls && <SortSelect params={params} onChange={setParams} />}
        detail={
          <span role="status" aria-busy={isScanning} data-count={rows.length}>
            {isComplete
              ? formatCount(rows.length)
              : rows.length > 0 && `${formatCount(rows.length)} so far`}
          </span>
        }
      />
      {hasControls && (
        <ListFilters
          params={params}
          rows={matchingRows}
          hasStatusBar={'project' in listView || listView.name === 'All'}
          searchRef={searchRef}
          onChange={setParams}
        />
      )}
    </>
  );

  return (
    <div className="flex min-h-0 flex-1 flex-col">
      <ListAndDetail
        label="Handoffs"
        items={rows}
        getKey={getKey}
        getUrl={(row) => urls.handoff(row, params)}
        getRowData={({ key, revision }) => ({ 'data-key': key, 'data-revision': revision })}
        renderRow={(row) => (
          <HandoffRow
            row={row}
            isChecked={checked.has(row.key)}
            unsavedStep={unsavedSteps.get(row.key)}
          />
        )}
        listUrl={urls.list(params)}
        clearSearchUrl={params.q && urls.list({ ...params, q: undefined })}
        isSearching={isScanning}
        openKey={openKey}
        cursor={cursor}
        multiSelect={selection}
        header={header}
        footer={
          !openName &&
          cursor.item && <UnreadChangesNotice row={cursor.item} changes={selection.unreadChanges} />
        }
        emptyState={isScanning ? <Loading>Searching…</Loading> : <EmptyList params={params} />}
        showsAllItems={showsAllItems}
        detail={
          openName && (
            <HandoffDetail
              name={openName}
              params={params}
              selection={selection}
              getAction={getAction}
            />
          )
        }
        placeholder={<DetailPlaceholder />}
      />
      {checked.size > 0 && <BulkBar selection={selection} getAction={getAction} />}
    </div>
  );
}
