import { act, screen, within } from '@testing-library/react';
import { http } from 'msw';
import { expect, it } from 'vitest';
import { signIn } from '#/dashboard/lib/session/session.ts';
import { createCoreOnlyService } from '#/testing/core-only-service.ts';
import { renderApp } from '#/testing/render-app.tsx';

const getDisabledReason = (name: string) => screen.getByRole('button', { name }).title;

it('disables key management for a write key, and shows a placeholder configuration', async () => {
  const { user, key } = await renderApp('/settings', [], 'write');
  await user.click(await screen.findByRole('button', { name: 'Connect an agent' }));
  const dialog = await screen.findByRole('dialog');
  expect(dialog).toHaveTextContent('"RSI_DATABASE_KEY": "THE_AGENTS_KEY"');
  expect(dialog).not.toHaveTextContent(key.slice(0, 3));
  expect(getDisabledReason('Delete workspace')).toMatch(/Only an owner/);
  expect(getDisabledReason('New key')).toMatch(/Only an owner/);
});

it('disables key management on a service with only the core routes', async () => {
  const { server } = await renderApp('/settings');
  const { handle, key } = await createCoreOnlyService();
  await screen.findByText('In use here');
  server.use(http.all('*/v1/*', ({ request }) => handle(request)));
  await act(() => signIn(key, { remember: false }));
  const keys = within(await screen.findByRole('region', { name: 'Keys' }));
  expect(keys.getByText(/manages its keys and workspaces itself/)).toBeVisible();
  expect(getDisabledReason('Delete workspace')).toMatch(/not through its API/);
});
