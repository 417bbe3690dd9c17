import { Compass } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link, Route, Switch } from 'wouter';
import { Screen } from '#/dashboard/components/layout/screen.tsx';
import { getButtonClass } from '#/dashboard/components/ui/button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { HandoffsScreen } from '#/dashboard/features/triage/components/handoffs-screen.tsx';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';
import { urls } from '#/dashboard/lib/urls.ts';

const HandoffFormScreen = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/handoff-editor/components/handoff-form-screen.tsx'))
      .HandoffFormScreen,
);
const ContextScreen = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/context/components/context-screen.tsx')).ContextScreen,
);
const SourcesScreen = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/sources/components/sources-screen.tsx')).SourcesScreen,
);
const ActivityScreen = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/activity/components/activity-screen.tsx')).ActivityScreen,
);
const SettingsScreen = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/settings/components/settings-screen.tsx')).SettingsScreen,
);
const VerifyScreen = lazyWithPreload(
  async () =>
    (await import('#/dashboard/features/verify/components/verify-screen.tsx')).VerifyScreen,
);

// The list and its detail share one route, so that opening a handoff does not remount the list.
const LIST_PATH = /^\/(?:handoffs(?:\/(?<project>[^/]+)\/(?<id>[^/]+))?\/?)?$/;
const FORM_PATH = /^\/(?:new|handoffs\/(?<project>[^/]+)\/(?<id>[^/]+)\/(?<mode>edit|correct))\/?$/;

export function Routes(): ReactNode {
  return (
    <Switch>
      <Route path={LIST_PATH} component={HandoffsScreen} />
      <Route path={FORM_PATH} component={HandoffFormScreen} />
      <Route path="/context" component={ContextScreen} />
      <Route path="/sources/:key?" component={SourcesScreen} />
      <Route path="/activity" component={ActivityScreen} />
      <Route path="/verify" component={VerifyScreen} />
      <Route path="/settings" component={SettingsScreen} />
      <Route component={NotFound} />
    </Switch>
  );
}

function NotFound(): ReactNode {
  const inboxLink = (
    <Link href={urls.inbox()} className={getButtonClass()}>
      Go to the Inbox
    </Link>
  );
  return (
    <Screen title="Not found" width="full">
      <EmptyState icon={Compass} title="There is nothing at this address" actions={inboxLink} />
    </Screen>
  );
}
