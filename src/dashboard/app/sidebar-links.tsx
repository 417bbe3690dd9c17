import { clsx } from 'clsx';
import { Hash } from 'lucide-react';
import { memo, useState, type ReactNode } from 'react';
import { Link, useLocation } from 'wouter';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { getListViewName } from '#/dashboard/lib/list-view-name.ts';
import { useMyLabels } from '#/dashboard/lib/preferences.ts';
import { useConnection, useProjects, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { closeDrawer } from '#/dashboard/stores/layout.ts';
import { TOOLS, useViews, type Destination } from './destinations.ts';

const INITIAL_PROJECT_LIMIT = 30;

export function SidebarLinks(): ReactNode {
  const [path] = useLocation();
  const { actor } = useWorkspace().principal;
  const views = useViews();
  const projects = useProjects();
  const [projectLimit, setProjectLimit] = useState(INITIAL_PROJECT_LIMIT);
  const listView = getListViewName(useListParams(), { actor, labels: useMyLabels() });
  const current: { name?: string; project?: string } =
    path === '/' || path.startsWith('/handoffs') ? listView : {};

  return (
    <div className="flex min-h-0 flex-1 flex-col gap-4 overflow-y-auto px-3 pb-3">
      <ul className="space-y-px">
        {views.map((view) => (
          <SidebarLink key={view.label} {...view} isCurrent={view.label === current.name} />
        ))}
      </ul>
      <ul className="space-y-px">
        {TOOLS.map((tool) => (
          <SidebarLink key={tool.label} {...tool} isCurrent={path.startsWith(tool.url)} />
        ))}
      </ul>
      {projects.length > 0 && (
        <div>
          <p className="px-2 pb-1 text-xs font-medium text-faint">Projects</p>
          <ul aria-label="Projects" className="space-y-px">
            {projects.slice(0, projectLimit).map((project) => (
              <ProjectLink
                key={project}
                project={project}
                isCurrent={project === current.project}
              />
            ))}
          </ul>
          {projects.length > projectLimit && (
            <Button variant="ghost" onClick={() => setProjectLimit(projectLimit * 4)}>
              {formatCount(projects.length - projectLimit)} more
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

/** Memoized, because the sidebar re-renders on every change to the list's filters. */
const ProjectLink = memo(function ProjectLink(props: {
  project: string;
  isCurrent: boolean;
}): ReactNode {
  const { project, isCurrent } = props;
  return (
    <SidebarLink
      label={maskCredentials(project)}
      icon={Hash}
      url={urls.list({ project })}
      getCount={({ byProject }) => byProject.get(project)?.total ?? 0}
      isCurrent={isCurrent}
    />
  );
});

function SidebarLink(props: Destination & { isCurrent: boolean }): ReactNode {
  const { label, icon: Icon, url, getCount, isCurrent } = props;
  const { hasRows } = useConnection();
  const count = useReplica((replica) => getCount?.(replica.counts));
  const isComplete = useReplica((replica) => replica.isComplete);
  return (
    <li>
      <Link
        href={url}
        onClick={closeDrawer}
        aria-current={isCurrent ? 'page' : undefined}
        className={clsx(
          'flex h-7 items-center gap-2 rounded-md px-2 font-medium -outline-offset-2',
          isCurrent ? 'bg-pressed text-ink' : 'text-soft hover:bg-hover',
        )}
      >
        <Icon className="text-faint" />
        <span className="flex-1 truncate">{label}</span>{' '}
        {hasRows && count !== undefined && (
          <span className="text-xs font-normal text-faint tabular-nums">
            {formatCount(count)}
            {!isComplete && '+'}
          </span>
        )}
      </Link>
    </li>
  );
}
