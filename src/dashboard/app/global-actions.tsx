import { CloudUpload, Command, Hash, Keyboard, LogOut, RotateCcw, SquarePen } from 'lucide-react';
import { useEffect, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { showPalette } from '#/dashboard/components/palette.tsx';
import { confirmSignOut } from '#/dashboard/features/auth/utils/sign-out.ts';
import { showOutboxDialog } from '#/dashboard/features/outbox/components/outbox-status.tsx';
import { useUndo } from '#/dashboard/features/outbox/hooks/use-undo.ts';
import { dispatchKey, useActions, type Action } from '#/dashboard/lib/actions.ts';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { usePreferences } from '#/dashboard/lib/preferences.ts';
import { useProjects } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';
import { TOOLS, useViews } from './destinations.ts';

const HelpDialog = lazyWithPreload(async () => (await import('./help-dialog.tsx')).HelpDialog);

export function showHelp(): void {
  void openDialog((close) => <HelpDialog onClose={() => close()} />);
}

/** Registers the global actions, and the single keydown listener that dispatches all shortcuts. */
export function GlobalActions(): ReactNode {
  const session = useSession();
  const projects = useProjects();
  const [, navigate] = useLocation();
  const { project } = useListParams();
  const undo = useUndo();
  const [{ singleKeyShortcuts }] = usePreferences();

  useEffect(() => {
    const listener = (event: KeyboardEvent): void =>
      dispatchKey(event, { singleKeys: singleKeyShortcuts });
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, [singleKeyShortcuts]);

  const group = 'Anywhere';
  useActions([
    {
      label: 'New handoff',
      group,
      icon: SquarePen,
      keys: ['n'],
      disabledReason: getReadOnlyReason(session.workspace),
      run: () => navigate(urls.newHandoff(project)),
    },
    {
      label: 'Undo the last triage action',
      group,
      icon: RotateCcw,
      keys: ['u', 'Mod+z'],
      disabledReason: getReadOnlyReason(session.workspace),
      run: () => undo(),
    },
    { label: 'Show pending writes', group, icon: CloudUpload, run: () => showOutboxDialog() },
    {
      label: 'Command palette',
      group,
      icon: Command,
      keys: ['Mod+k'],
      isNavigation: true,
      run: showPalette,
    },
    { label: 'Keyboard shortcuts', group, icon: Keyboard, keys: ['?'], run: showHelp },
    ...[...useViews(), ...TOOLS].map(({ label, icon, keys, url }): Action => ({
      label: `Go to ${label}`,
      group: 'Go to',
      icon,
      keys: keys ? [keys] : [],
      run: () => navigate(url),
    })),
    ...projects.map((name): Action => ({
      label: `Go to project ${maskCredentials(name)}`,
      group: 'Go to',
      icon: Hash,
      run: () => navigate(urls.list({ project: name })),
    })),
    { label: 'Sign out', group, icon: LogOut, run: () => void confirmSignOut(session) },
  ]);
  return null;
}
