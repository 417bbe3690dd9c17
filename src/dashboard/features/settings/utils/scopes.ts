import type { Scope } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';

export const SCOPE_LABELS: Record<Scope, { label: string; permissions: string }> = {
  read: {
    label: 'Read',
    permissions: 'read every project and assemble context, but change nothing',
  },
  write: {
    label: 'Write',
    permissions: 'read every project, and file, edit and triage any handoff or source',
  },
  owner: {
    label: 'Owner',
    permissions: 'read and write every project, manage keys and delete the workspace',
  },
};

/** Returns why the current key cannot manage keys or delete the workspace, if it cannot. */
export function getKeyManagementDisabledReason({
  supports,
  principal,
}: Workspace): string | undefined {
  if (!supports('keys')) {
    return 'This service manages its keys and workspaces itself, not through its API.';
  }
  if (principal.scope !== 'owner') return 'Only an owner can manage keys or delete the workspace.';
  return undefined;
}
