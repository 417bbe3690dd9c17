import { useState, type ReactNode } from 'react';
import type { DeskError } from '#/core/utils/errors.ts';
import { ErrorNotice } from '#/dashboard/components/query-state.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Checkbox, Field, Input } from '#/dashboard/components/ui/field.tsx';
import { Logo } from '#/dashboard/components/ui/logo.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import {
  openSession,
  signIn,
  signOut,
  type SignOutReason,
} from '#/dashboard/lib/session/session.ts';

function AuthLayout({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <main className="mx-auto flex min-h-dvh max-w-sm flex-col justify-center gap-5 px-5 pt-6 pb-[12dvh]">
      <Logo className="size-9" />
      <h1 className="text-xl font-semibold tracking-tight">{title}</h1>
      {children}
    </main>
  );
}

export function SignIn({ reason }: { reason?: SignOutReason }): ReactNode {
  const [input, setInput] = useState('');
  const [remember, setRemember] = useState(false);
  const [error, setError] = useState<string>();

  function handleSubmit(): void {
    // The input accepts a full sign-in link as well as a bare key.
    const key = input.trim().replace(/^.*#key=/, '');
    if (/^[\x21-\x7e]+$/.test(key)) void signIn(key, { remember });
    else setError(key ? 'A key has no spaces or accented letters.' : 'Paste your key.');
  }

  return (
    <AuthLayout title="Sign in to Handoff Desk">
      {reason === 'workspace_deleted' && (
        <Notice role="status" tone="good" title="The workspace was deleted" />
      )}
      {reason === 'key_refused' && (
        <Notice role="alert" tone="warn" title="That key is unknown or was revoked">
          Your drafts are kept, and return when you sign in again under the same name.
        </Notice>
      )}
      <form
        className="flex flex-col gap-3"
        onSubmit={(event) => {
          event.preventDefault();
          handleSubmit();
        }}
      >
        <Field label="Key" error={error}>
          {(control) => (
            <Input
              {...control}
              autoFocus
              type="password"
              placeholder="Paste a key or a sign-in link"
              value={input}
              onChange={(event) => setInput(event.target.value)}
            />
          )}
        </Field>
        <Checkbox checked={remember} onChange={(event) => setRemember(event.target.checked)}>
          Remember me on this device
        </Checkbox>
        <Button type="submit" size="md" variant="primary">
          Sign in
        </Button>
      </form>
      <p className="text-xs text-faint">
        No key? Ask a workspace owner to invite you. If this is your own server, its{' '}
        <code className="font-mono">link</code> command prints a sign-in link.
      </p>
    </AuthLayout>
  );
}

export function SessionError({
  signInKey,
  error,
}: {
  signInKey: string;
  error: DeskError;
}): ReactNode {
  return (
    <AuthLayout title="Handoff Desk">
      <ErrorNotice title="Could not open the workspace" error={error} />
      <div className="flex gap-2">
        <Button size="md" variant="primary" onClick={() => void openSession(signInKey)}>
          Try again
        </Button>
        <Button size="md" variant="ghost" onClick={() => signOut()}>
          Use another key
        </Button>
      </div>
    </AuthLayout>
  );
}
