import { Braces } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Redirect, useLocation } from 'wouter';
import { useStore } from 'zustand';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { Screen } from '#/dashboard/components/layout/screen.tsx';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { CopyButton } from '#/dashboard/components/ui/copy-button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Select } from '#/dashboard/components/ui/select.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { parseContextParams } from '#/dashboard/features/context/utils/context-params.ts';
import { useConnection, useProjects, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { toAbsoluteUrl, urls, useQueryParams } from '#/dashboard/lib/urls.ts';
import { Composer } from './composer.tsx';

export function ContextScreen(): ReactNode {
  const params = useQueryParams();
  const { selection, issues } = useMemo(() => parseContextParams(params), [params]);
  const actions = (
    <>
      <ProjectSelect project={selection?.project} />
      {selection && selection.records.length > 0 && (
        <CopyButton
          label="Copy link"
          variant="ghost"
          text={toAbsoluteUrl(urls.context(selection))}
        />
      )}
    </>
  );
  return (
    <Screen title="Context" width="full" actions={actions}>
      <div className="flex min-w-0 flex-1 flex-col">
        {issues.length > 0 && (
          <Notice
            role="alert"
            tone="warn"
            className="rounded-none border-b px-4"
            title="Part of this link could not be used"
          >
            {issues.join(' ')}
          </Notice>
        )}
        {selection ? (
          <Composer key={selection.project} selection={selection} />
        ) : (
          issues.length === 0 && <DefaultSelectionRedirect />
        )}
      </div>
    </Screen>
  );
}

function ProjectSelect({ project }: { project: string | undefined }): ReactNode {
  const { getSelection } = useSession().selectionStore.getState();
  const [, navigate] = useLocation();
  const projects = new Set([project ?? '', ...useProjects()]);
  if (projects.size === 1 && !project) return null;
  return (
    <Select
      aria-label="Project"
      className="w-36 sm:w-48 [&>select]:h-7 [&>select]:text-sm touch:[&>select]:h-11"
      value={project ?? ''}
      onChange={({ target: { value } }) => navigate(urls.context(getSelection(value)))}
    >
      {[...projects].sort().map((name) => (
        <option key={name} value={name}>
          {maskCredentials(name) || 'Choose a project'}
        </option>
      ))}
    </Select>
  );
}

/** Redirects to the last edited selection, or else to a project with recent changes. */
function DefaultSelectionRedirect(): ReactNode {
  const lastSelection = useStore(useSession().selectionStore, ({ selections }) => selections[0]);
  const project = useReplica(({ rows }) => rows.values().next().value?.project);
  const { hasRows, error, reconnect } = useConnection();
  if (lastSelection || project)
    return <Redirect replace to={urls.context(lastSelection ?? { project })} />;
  if (hasRows) {
    return (
      <EmptyState icon={Braces} title="There are no handoffs yet">
        Once there are, this screen shows exactly what an agent gets of them.
      </EmptyState>
    );
  }
  if (!error) return <Loading />;
  return (
    <div className="p-4">
      <ErrorNotice title="Could not load the handoffs" error={error} onRetry={reconnect} />
    </div>
  );
}
