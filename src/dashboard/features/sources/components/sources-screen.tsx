import { FileText, MousePointerClick, Pencil, Plus, Search, SearchX } from 'lucide-react';
import { useMemo, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { RecordHead } from '#/core/api/record.ts';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { ListAndDetail } from '#/dashboard/components/layout/list-and-detail.tsx';
import { DETAIL_CONTENT_CLASS, DetailPane } from '#/dashboard/components/layout/panes.tsx';
import { ScreenHeader } from '#/dashboard/components/layout/screen.tsx';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { ActionButton } from '#/dashboard/components/ui/action-button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { SearchBox } from '#/dashboard/components/ui/search-box.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { PathSearchStatus } from '#/dashboard/features/snapshots/components/path-search-status.tsx';
import { usePathSearch } from '#/dashboard/features/snapshots/hooks/use-path-search.ts';
import { useSources } from '#/dashboard/features/sources/hooks/use-sources.ts';
import {
  buildSourceUrl,
  useSourceParams,
} from '#/dashboard/features/sources/utils/source-params.ts';
import { useActions } from '#/dashboard/lib/actions.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { SourceDetail } from './source-detail.tsx';
import { SourceEditorPane } from './source-editor-pane.tsx';
import { SourceRow } from './source-row.tsx';

const getKey = ({ key }: RecordHead): string => key;

export function SourcesScreen(): ReactNode {
  const [, navigate] = useLocation();
  const params = useSourceParams();
  const { key, q = '', isEditing } = params;
  const keyMatches = useSources(q);
  const pathSearch = usePathSearch(q);
  const sources = useMemo<(RecordHead & { path?: string })[]>(
    () => [...keyMatches, ...pathSearch.matches],
    [keyMatches, pathSearch.matches],
  );
  const isComplete = useReplica((replica) => replica.isComplete);
  const exists = useReplica((replica) => replica.sources.has(key ?? ''));
  const searchRef = useRef<HTMLInputElement>(null);

  const writeAction = { group: 'Sources', disabledReason: getReadOnlyReason(useWorkspace()) };
  const openEditor = (key?: string): void => navigate(buildSourceUrl({ key, q, isEditing: true }));
  const createAction = {
    ...writeAction,
    label: 'New source',
    icon: Plus,
    keys: ['Shift+n'],
    run: () => openEditor(),
  };
  const reviseAction = {
    ...writeAction,
    label: 'Revise',
    icon: Pencil,
    keys: ['e'],
    run: () => openEditor(key),
  };
  const canRevise = exists && !isEditing;
  useActions([
    createAction,
    ...(canRevise ? [reviseAction] : []),
    {
      group: 'Sources',
      label: 'Search sources',
      icon: Search,
      keys: ['/'],
      run: () => searchRef.current?.select(),
    },
  ]);

  const header = (
    <>
      <ScreenHeader
        title="Sources"
        detail={
          <span role="status">
            {isComplete
              ? formatCount(sources.length)
              : sources.length > 0 && `${formatCount(sources.length)} so far`}
            {isComplete && <PathSearchStatus search={pathSearch} />}
          </span>
        }
        actions={
          <ActionButton action={createAction} icon={createAction.icon} shortcut={undefined} />
        }
      />
      <div role="search" className="border-b px-3 py-2">
        <SearchBox
          ref={searchRef}
          label="Search sources by key or path"
          shortcut="/"
          maxLength={500}
          value={q}
          onChange={({ target }) =>
            navigate(buildSourceUrl({ ...params, q: target.value }), { replace: q !== '' })
          }
        />
      </div>
    </>
  );

  const listUrl = buildSourceUrl({ q });
  const detail = (key || isEditing) && (
    <DetailPane
      label="Source"
      itemKey={key}
      listUrl={listUrl}
      heading={
        key ? (
          <span className="font-medium text-ink">
            <RevealedText text={key} />
          </span>
        ) : (
          'New source'
        )
      }
      actions={canRevise && <ActionButton action={reviseAction} icon={reviseAction.icon} />}
    >
      <div className={DETAIL_CONTENT_CLASS}>
        {key && !exists ? (
          <SourceNotFound isComplete={isComplete} />
        ) : isEditing ? (
          <SourceEditorPane params={params} />
        ) : (
          <SourceDetail params={params} />
        )}
      </div>
    </DetailPane>
  );

  return (
    <ListAndDetail
      label="Sources"
      items={sources}
      getKey={getKey}
      getUrl={({ key }) => buildSourceUrl({ key, q })}
      renderRow={(source) => <SourceRow source={source} matchedPath={source.path} />}
      listUrl={listUrl}
      openKey={key}
      header={header}
      emptyState={
        isComplete && !pathSearch.isLoading ? (
          <EmptySources isSearching={q.trim() !== ''} />
        ) : (
          <Loading />
        )
      }
      showsAllItems={isComplete && q === ''}
      detail={detail}
      placeholder={
        <EmptyState icon={MousePointerClick} title="No source is open">
          Open one to read it, see how it changed, and who cites each revision.
        </EmptyState>
      }
    />
  );
}

function EmptySources({ isSearching }: { isSearching: boolean }): ReactNode {
  return isSearching ? (
    <EmptyState icon={SearchX} title="No source matches">
      The search looks at keys and at the paths in snapshots, not at content.
    </EmptyState>
  ) : (
    <EmptyState icon={FileText} title="No sources yet">
      A source is any text or JSON that a handoff can cite as evidence: a plan, a log, a result.
    </EmptyState>
  );
}

function SourceNotFound({ isComplete }: { isComplete: boolean }): ReactNode {
  if (!isComplete) return <Loading />;
  return (
    <EmptyState icon={SearchX} title="There is no such source">
      Nothing in this workspace has this key.
    </EmptyState>
  );
}
