import { Keyboard, LogOut, Search, SquarePen } from 'lucide-react';
import { memo, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { showPalette } from '#/dashboard/components/palette.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Button, IconButton } from '#/dashboard/components/ui/button.tsx';
import { Logo } from '#/dashboard/components/ui/logo.tsx';
import { confirmSignOut } from '#/dashboard/features/auth/utils/sign-out.ts';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { useSession, useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { closeDrawer } from '#/dashboard/stores/layout.ts';
import { showHelp } from './global-actions.tsx';
import { SidebarLinks } from './sidebar-links.tsx';

export const Sidebar = memo(function Sidebar(): ReactNode {
  const session = useSession();
  const { name, isSample, principal } = session.workspace;
  return (
    <nav aria-label="Main" className="flex min-w-0 flex-1 flex-col">
      <div className="flex flex-col gap-2 px-3 pt-2 pb-3">
        <div className="flex h-11 items-center gap-2 pl-1.5">
          <Logo className="size-5" />
          <span className="flex-1 truncate font-semibold" title={name}>
            {name}
          </span>
          <IconButton icon={Search} label="Command palette" onClick={showPalette} />
        </div>
        <NewHandoffButton />
      </div>

      <SidebarLinks />

      {isSample && (
        <p className="mx-3 rounded-lg border px-2.5 py-2 text-xs text-faint">
          <span className="font-medium text-soft">This is a sample.</span> Its people and projects
          are made up, so try anything.
        </p>
      )}
      <div className="flex items-center gap-1 p-3 pl-5">
        <span className="truncate font-medium text-soft">{principal.actor}</span>
        {principal.scope === 'read' && <Badge>Read-only</Badge>}
        <IconButton
          icon={Keyboard}
          label="Keyboard shortcuts"
          className="ml-auto"
          onClick={showHelp}
        />
        <IconButton icon={LogOut} label="Sign out" onClick={() => void confirmSignOut(session)} />
      </div>
    </nav>
  );
});

function NewHandoffButton(): ReactNode {
  const [, navigate] = useLocation();
  const { project } = useListParams();
  return (
    <Button
      icon={SquarePen}
      shortcut="n"
      disabledReason={getReadOnlyReason(useWorkspace())}
      className="justify-start! [&>span]:ml-auto [&>span]:text-faint"
      onClick={() => {
        closeDrawer();
        navigate(urls.newHandoff(project));
      }}
    >
      New handoff
    </Button>
  );
}
