import { render } from '@testing-library/react';
import { userEvent } from '@testing-library/user-event';
import { onTestFinished } from 'vitest';
import type { Scope } from '#/core/api/record.ts';
import { App } from '#/dashboard/app/app.tsx';
import { preloadComponents } from '#/dashboard/lib/lazy-with-preload.tsx';
import { navigate } from '#/dashboard/lib/router.ts';
import { signIn, signOut } from '#/dashboard/lib/session/session.ts';
import { buildJournal, createTestApi, type Write } from './builders.ts';
import { startMockService } from './mock-service.ts';

/** Renders the dashboard at `path`, signed in as `reviewer`, against the MSW handlers. */
export async function renderApp(path: string, writes: Write[] = [], scope: Scope = 'owner') {
  const service = await startMockService({ actor: 'reviewer', journal: buildJournal(writes) });
  navigate(path);
  await preloadComponents();
  await signIn(await service.createKey('reviewer', scope), { remember: false });
  onTestFinished(() => signOut());
  render(<App />);
  return { ...service, ...createTestApi(service.client), user: userEvent.setup() };
}
