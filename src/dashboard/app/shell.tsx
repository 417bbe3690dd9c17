import { Suspense, useEffect, useRef, type ReactNode } from 'react';
import { useLocation } from 'wouter';
import { INBOX_STATUSES } from '#/core/handoffs/handoff.ts';
import { sumCounts } from '#/core/replica/counts.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { DialogHost } from '#/dashboard/components/ui/dialog-host.tsx';
import { Modal } from '#/dashboard/components/ui/dialog.tsx';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { Toaster } from '#/dashboard/components/ui/toaster.tsx';
import { OutboxNotifications } from '#/dashboard/features/outbox/components/outbox-notifications.tsx';
import { OutboxStatus } from '#/dashboard/features/outbox/components/outbox-status.tsx';
import { preloadComponents } from '#/dashboard/lib/lazy-with-preload.tsx';
import { useConnection, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { closeDrawer, useLayoutStore } from '#/dashboard/stores/layout.ts';
import { ConnectionBanner } from './connection-banner.tsx';
import { ErrorBoundary } from './error-boundary.tsx';
import { GlobalActions } from './global-actions.tsx';
import { Routes } from './routes.tsx';
import { Sidebar } from './sidebar.tsx';
import { trackFocus } from './track-focus.ts';

export function Shell(): ReactNode {
  const [path] = useLocation();
  const isLoaded = useReplica((replica) => replica.isComplete);
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    const element = main.current as HTMLElement;
    // The first Tab should start in the screen, past the sidebar.
    if (document.activeElement === document.body) element.focus({ preventScroll: true });
    return trackFocus(element);
  }, []);

  return (
    <div
      className="grid h-dvh grid-cols-1 grid-rows-[auto_minmax(0,1fr)] lg:grid-cols-[14rem_minmax(0,1fr)] lg:grid-rows-[minmax(0,1fr)_auto]"
      data-loaded={isLoaded}
    >
      {/* Mounted first, so that the palette lists the screen's actions above the global ones. */}
      <GlobalActions />
      <button
        onClick={() => main.current?.focus()}
        className="fixed top-2 left-2 z-40 rounded-md border bg-raised px-3 py-1.5 not-focus:sr-only"
      >
        Skip to content
      </button>
      <div className="flex max-lg:hidden">
        <Sidebar />
      </div>
      <div>
        <OutboxStatus />
        <ConnectionBanner />
      </div>
      <main
        ref={main}
        tabIndex={-1}
        className="flex min-w-0 flex-col overflow-hidden bg-surface shadow-control outline-none lg:col-start-2 lg:row-span-2 lg:row-start-1 lg:my-2 lg:mr-2 lg:rounded-lg lg:border"
      >
        <ErrorBoundary resetKey={path}>
          <Suspense fallback={<Loading />}>
            <Routes />
          </Suspense>
        </ErrorBoundary>
      </main>
      <Drawer />
      <DialogHost />
      <Toaster />
      <OutboxNotifications />
      <TabTitle />
      <Preloader />
    </div>
  );
}

function Drawer(): ReactNode {
  const isOpen = useLayoutStore((state) => state.isDrawerOpen);
  return (
    isOpen && (
      <Modal
        aria-label="Navigation"
        onClose={closeDrawer}
        className="h-dvh max-h-none w-64 border-r bg-canvas open:flex"
      >
        <Sidebar />
      </Modal>
    )
  );
}

function TabTitle(): ReactNode {
  const title = useLayoutStore((state) => state.screenTitle);
  const inboxCount = useReplica(({ counts }) => sumCounts(counts.byStatus, INBOX_STATUSES));
  const isComplete = useReplica((replica) => replica.isComplete);
  const prefix = inboxCount > 0 ? `(${formatCount(inboxCount)}${isComplete ? '' : '+'}) ` : '';
  useEffect(() => {
    document.title = `${prefix}${title} · Handoff Desk`;
    return () => void (document.title = 'Handoff Desk');
  }, [prefix, title]);
  return null;
}

function Preloader(): ReactNode {
  const { hasRows } = useConnection();
  useEffect(() => {
    if (hasRows) requestAnimationFrame(() => setTimeout(() => void preloadComponents()));
  }, [hasRows]);
  return null;
}
