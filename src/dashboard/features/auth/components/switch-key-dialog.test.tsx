import { act, screen, within } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { afterEach, expect, it } from 'vitest';
import { generateKey } from '#/core/api/key-format.ts';
import { getStoredKey, storeKey } from '#/dashboard/lib/session/key-storage.ts';
import {
  setOfferedKey,
  signIn,
  switchToOfferedKey,
  useSessionStore,
} from '#/dashboard/lib/session/session.ts';
import { renderApp } from '#/testing/render-app.tsx';

afterEach(() => setOfferedKey(undefined));

it.each(['rejected', 'unreachable'])('keeps the session if the link is %s', async (failure) => {
  const { user, server } = await renderApp('/settings');
  const [key, state] = [getStoredKey(), useSessionStore.getState().state];
  if (failure === 'unreachable')
    server.use(http.get('*/v1/workspace/', () => HttpResponse.error()));
  act(() => setOfferedKey(generateKey().key));
  await user.click(screen.getByRole('button', { name: 'Switch' }));
  expect(await within(screen.getByRole('dialog')).findByRole('alert')).toHaveTextContent(
    failure === 'rejected' ? 'revoked' : 'could not be reached',
  );
  expect(getStoredKey()).toBe(key);
  expect(useSessionStore.getState().state).toBe(state);
});

it('does not switch if the dialog is cancelled during the check', async () => {
  const { createKey } = await renderApp('/settings');
  const [key, linkedKey] = [getStoredKey(), await createKey('guest', 'read')];
  await act(async () => {
    setOfferedKey(linkedKey);
    const switching = switchToOfferedKey();
    setOfferedKey(undefined);
    await switching;
  });
  expect(getStoredKey()).toBe(key);
});

it('does not replace a remembered key with a rejected one', async () => {
  await renderApp('/settings');
  const key = getStoredKey()!;
  storeKey(key, { remember: true });
  await act(() => signIn(generateKey().key, { remember: true }));
  expect(getStoredKey()).toBe(key);
});
