import type { ReactNode } from 'react';
import { Code } from '#/dashboard/components/ui/code.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { getKeyManagementDisabledReason } from '#/dashboard/features/settings/utils/scopes.ts';
import { BASE_URL } from '#/dashboard/lib/base-urls.ts';
import { IS_LOOPBACK } from '#/dashboard/lib/installation.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { toAbsoluteUrl, urls } from '#/dashboard/lib/urls.ts';
import { NewKeyDialog } from './new-key-dialog.tsx';
import { SnippetDialog } from './snippet-dialog.tsx';

const TITLE = 'Invite someone';

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const disabledReason = getKeyManagementDisabledReason(useWorkspace());
  if (disabledReason) {
    return (
      <Dialog title={TITLE} description={disabledReason} onClose={onClose}>
        <p className="wrap-anywhere text-soft">
          With a key of their own, they sign in at <Code>{BASE_URL.href}</Code>
        </p>
      </Dialog>
    );
  }

  return (
    <NewKeyDialog
      title={TITLE}
      description="They get a key of their own, in a sign-in link that you pass on."
      placeholder="first.last"
      hasScopeField
      onClose={onClose}
      renderKey={({ actor, key }, onDone) => (
        <SnippetDialog
          title={`Invite ${actor}`}
          description={`Send this privately. Whoever has it is ${actor} here, until the key is revoked.`}
          name="sign-in link"
          text={`${toAbsoluteUrl(urls.inbox())}#key=${key}`}
          secret={key}
          onClose={onDone}
        >
          {IS_LOOPBACK && (
            <Notice tone="warn" title="This address works only on this machine">
              To be reachable, put an HTTPS proxy in front of the server or, on a network that you
              trust, restart it with <Code>--host 0.0.0.0</Code>. Then replace{' '}
              <Code>{BASE_URL.hostname}</Code> in the link with the name that others reach it by.
            </Notice>
          )}
        </SnippetDialog>
      )}
    />
  );
}
