import { Bot, Plus, SquarePen, UserPlus } from 'lucide-react';
import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { z } from 'zod';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import { Screen } from '#/dashboard/components/layout/screen.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { getKeyManagementDisabledReason } from '#/dashboard/features/settings/utils/scopes.ts';
import { useActions } from '#/dashboard/lib/actions.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { urls, useQueryParams } from '#/dashboard/lib/urls.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';
import { ConnectDialog } from './connect-dialog.tsx';
import { DeleteWorkspaceDialog } from './delete-workspace-dialog.tsx';
import { Identity } from './identity.tsx';
import { InviteDialog } from './invite-dialog.tsx';
import { KeyList } from './key-list.tsx';
import { NewKeyDialog } from './new-key-dialog.tsx';
import { Setting, SettingGroup } from './setting.tsx';
import { SnippetDialog } from './snippet-dialog.tsx';

const dialogParamSchema = z.enum(['connect', 'invite']);

export function SettingsScreen(): ReactNode {
  const workspace = useWorkspace();
  const [, navigate] = useLocation();
  const activeDialog = dialogParamSchema.safeParse(useQueryParams().get('open')).data;
  const setActiveDialog = (dialog?: typeof activeDialog): void =>
    navigate(urls.settings(dialog), { replace: true });
  const disabledReason = getKeyManagementDisabledReason(workspace);

  const steps = [
    {
      label: 'File a handoff',
      title: 'Handoffs',
      description: 'Say what was done, why and what comes next, with the evidence it rests on.',
      icon: SquarePen,
      disabledReason: getReadOnlyReason(workspace),
      run: () => navigate(urls.newHandoff()),
    },
    {
      label: 'Connect an agent',
      title: 'Agents',
      description: 'An agent files handoffs and reads context over MCP, with a key of its own.',
      icon: Bot,
      run: () => setActiveDialog('connect'),
    },
    {
      label: 'Invite',
      title: 'People',
      description: 'Each person signs in with a link that holds their own key.',
      icon: UserPlus,
      run: () => setActiveDialog('invite'),
    },
  ];
  useActions(steps.map((step) => ({ ...step, group: 'Settings' })));

  return (
    <Screen title="Settings">
      <Section title="You">
        <Identity />
      </Section>
      <Section title="First steps">
        <SettingGroup>
          {steps.map(({ label, title, description, icon, disabledReason, run }) => (
            <Setting
              key={label}
              title={title}
              description={description}
              control={
                <Button icon={icon} disabledReason={disabledReason} onClick={run}>
                  {label}
                </Button>
              }
            />
          ))}
        </SettingGroup>
      </Section>
      <Section
        title="Keys"
        aside={
          <Button icon={Plus} disabledReason={disabledReason} onClick={openNewKeyDialog}>
            New key
          </Button>
        }
      >
        {disabledReason ? <Notice title={disabledReason} /> : <KeyList />}
      </Section>
      <Section title="Workspace">
        <SettingGroup>
          <Setting
            title={workspace.name}
            description={<span className="font-mono">{workspace.principal.workspace_id}</span>}
            control={
              <Button
                variant="danger"
                disabledReason={disabledReason}
                onClick={() =>
                  void openDialog((close) => <DeleteWorkspaceDialog onClose={() => close()} />)
                }
              >
                Delete workspace
              </Button>
            }
          />
        </SettingGroup>
      </Section>
      {activeDialog === 'connect' && <ConnectDialog onClose={() => setActiveDialog()} />}
      {activeDialog === 'invite' && <InviteDialog onClose={() => setActiveDialog()} />}
    </Screen>
  );
}

function openNewKeyDialog(): void {
  void openDialog((close) => (
    <NewKeyDialog
      title="New key"
      description="For a script or the command line."
      placeholder="nightly-report"
      hasScopeField
      onClose={() => close()}
      renderKey={({ actor, key }, onDone) => (
        <SnippetDialog
          title={`${actor}’s key`}
          description="Keep it in a key file that only its user can read."
          name="key"
          text={key}
          secret={key}
          onClose={onDone}
        />
      )}
    />
  ));
}
