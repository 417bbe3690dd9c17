import type { ReactNode } from 'react';
import { Code } from '#/dashboard/components/ui/code.tsx';
import type { NewKey } from '#/dashboard/features/settings/api/create-key.ts';
import { getKeyManagementDisabledReason } from '#/dashboard/features/settings/utils/scopes.ts';
import { useInstallation } from '#/dashboard/hooks/use-installation.ts';
import { formatMcpConfiguration } from '#/dashboard/lib/installation.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { NewKeyDialog } from './new-key-dialog.tsx';
import { SnippetDialog } from './snippet-dialog.tsx';

const TITLE = 'Connect an agent';
const KEY_PLACEHOLDER = 'THE_AGENTS_KEY';

export function ConnectDialog({ onClose }: { onClose: () => void }): ReactNode {
  const disabledReason = getKeyManagementDisabledReason(useWorkspace());
  const { data: installation } = useInstallation();
  if (installation === undefined) return null;

  const renderConfiguration = (created: NewKey | undefined, onDone: () => void): ReactNode => (
    <SnippetDialog
      title={created ? `Connect ${created.actor}` : TITLE}
      description={
        created
          ? 'Paste this into the agent’s MCP configuration, such as .mcp.json, and keep that file out of version control.'
          : `${disabledReason} Get the agent a write key of its own, and put it in place of ${KEY_PLACEHOLDER} in this MCP configuration.`
      }
      name="configuration"
      text={formatMcpConfiguration(installation, created?.key ?? KEY_PLACEHOLDER)}
      secret={created?.key}
      onClose={onDone}
    >
      {!installation && (
        <p className="text-soft">
          The agent’s machine needs the <Code>handoff-desk</Code> command. In a checkout of Handoff
          Desk, run <Code>npm install</Code> and then <Code>npm install --global .</Code>
        </p>
      )}
    </SnippetDialog>
  );

  if (disabledReason) return renderConfiguration(undefined, onClose);
  return (
    <NewKeyDialog
      title={TITLE}
      description="The agent gets a write key of its own, and an MCP configuration that works as pasted."
      placeholder="research-agent"
      renderKey={renderConfiguration}
      onClose={onClose}
    />
  );
}
