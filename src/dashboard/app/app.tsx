import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Router } from 'wouter';
import { SessionError, SignIn } from '#/dashboard/features/auth/components/sign-in.tsx';
import { SwitchKeyDialog } from '#/dashboard/features/auth/components/switch-key-dialog.tsx';
import { BASE_URL } from '#/dashboard/lib/base-urls.ts';
import { useThrottledLocation } from '#/dashboard/lib/router.ts';
import { SessionContext } from '#/dashboard/lib/session/session-context.ts';
import { useSessionStore } from '#/dashboard/lib/session/session.ts';
import { ErrorBoundary } from './error-boundary.tsx';
import { Shell } from './shell.tsx';

export function App(): ReactNode {
  return (
    <ErrorBoundary>
      <Router hook={useThrottledLocation} base={BASE_URL.pathname.replace(/\/$/, '')}>
        <CurrentSession />
        <SwitchKeyDialog />
      </Router>
    </ErrorBoundary>
  );
}

function CurrentSession(): ReactNode {
  const state = useSessionStore((store) => store.state);
  switch (state.status) {
    case 'signed_out':
      return <SignIn reason={state.reason} />;
    case 'opening':
      return (
        <main className="grid h-dvh place-items-center text-faint">
          <p role="status" className="animate-late">
            Opening the workspace…
          </p>
        </main>
      );
    case 'failed':
      return <SessionError signInKey={state.key} error={state.error} />;
    case 'open':
      return (
        <SessionContext value={state.session}>
          <QueryClientProvider client={state.session.queryClient}>
            <Shell />
          </QueryClientProvider>
        </SessionContext>
      );
  }
}
