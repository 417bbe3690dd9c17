import { useEffect, type ReactNode } from 'react';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { CopyButton } from '#/dashboard/components/ui/copy-button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';

interface SnippetDialogProps {
  title: string;
  description: ReactNode;
  /** The name of `text` in labels, such as "sign-in link". */
  name: string;
  text: string;
  /** A new API key. When set, it gets its own copy button and only Done closes the dialog. */
  secret?: string;
  children?: ReactNode;
  onClose: () => void;
}

/** Shows `text` with a copy button. */
export function SnippetDialog({
  name,
  text,
  secret,
  children,
  onClose,
  ...dialog
}: SnippetDialogProps): ReactNode {
  useEffect(() => {
    if (!secret) return undefined;
    const confirmUnload = (event: Event): void => event.preventDefault();
    window.addEventListener('beforeunload', confirmUnload);
    return () => window.removeEventListener('beforeunload', confirmUnload);
  }, [secret]);

  const actions = (
    <>
      {secret && secret !== text && (
        <CopyButton size="md" variant="ghost" label="Copy key only" text={secret} />
      )}
      <CopyButton data-autofocus size="md" variant="primary" label={`Copy ${name}`} text={text} />
      {/* The second click of a double-click on "Create key" can land on this button. */}
      <Button size="md" onClick={({ detail }) => detail < 2 && onClose()}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} size="md" actions={actions} onClose={secret ? undefined : onClose}>
      <pre
        role="group"
        aria-label={name}
        tabIndex={0}
        className="rounded-lg border bg-sunken p-3 font-mono text-xs break-all whitespace-pre-wrap"
      >
        {text}
      </pre>
      {secret && <p className="font-medium">The key is shown only this once.</p>}
      {import.meta.env.MODE === 'demo' ? (
        <Notice title="The demo’s server runs inside this page, so nothing else can reach it." />
      ) : (
        children
      )}
    </Dialog>
  );
}
