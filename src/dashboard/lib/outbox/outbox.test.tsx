import { screen, waitFor, within } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test, vi } from 'vitest';
import { updatePreferences } from '#/dashboard/lib/preferences.ts';
import { navigate } from '#/dashboard/lib/router.ts';
import { signIn, signOut } from '#/dashboard/lib/session/session.ts';
import { getUserStoragePrefix } from '#/dashboard/lib/storage.ts';
import { buildHandoff, type Write } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';

const SPEC: Write = ['spec', 'v1'];

async function openApp(path: string, writes: Write[]) {
  const app = await renderApp(path, [SPEC, ...writes]);
  const { principal } = await app.client('workspace', {});
  updatePreferences(principal, { acknowledgedWholeWorkspace: true });
  await waitFor(() => expect(document.querySelector('[data-loaded=true]')).toBeInTheDocument());
  return { ...app, principal };
}

const findToast = (text: string | RegExp) =>
  within(screen.getByRole('region', { name: 'Notifications' })).findByText(text);

test('a bulk Continue skips closed and blocked handoffs, and counts them', async () => {
  const { user, watermark } = await openApp('/handoffs', [
    buildHandoff('a'),
    buildHandoff('b', { status: 'closed' }),
    buildHandoff('c', { status: 'blocked' }),
  ]);
  await user.keyboard('{Shift>}X{/Shift}c');
  await findToast('3 handoffs: 1 saved, 2 skipped');
  expect(await watermark()).toBe(5);
});

test('Continue says that a handoff has expired', async () => {
  const { user } = await openApp('/', [buildHandoff('a', { expires_at: '2020-01-01T00:00:00Z' })]);
  await user.keyboard('jc');
  expect(await findToast(/no expired handoff until it is extended/)).toBeVisible();
});

test('undo works on another screen, and offers the note again', async () => {
  const { user, readHandoff } = await openApp('/', [buildHandoff('a')]);
  await user.keyboard('js');
  await user.keyboard('Add numbers{Control>}{Enter}{/Control}');
  await findToast(/^Sent back/);
  await user.click(screen.getByRole('link', { name: 'Settings' }));
  await user.keyboard('u');
  await findToast(/^Undone/);
  expect(await readHandoff('a')).toMatchObject({
    status: 'ready_for_review',
    next_step: 'Next step of a',
  });

  await user.keyboard('gijs');
  expect(await screen.findByRole('textbox')).toHaveValue('Add numbers');
});

test('undo outlasts a refused action and a refused undo, whose toast then disappears', async () => {
  const { user, server, readHandoff } = await openApp('/', [buildHandoff('b'), buildHandoff('a')]);
  const refuseNextWrite = () =>
    server.use(
      http.post('*/v1/commands/', () => new HttpResponse(null, { status: 400 }), { once: true }),
    );
  await user.keyboard('jw');
  await findToast('Closed: Summary of a');
  refuseNextWrite();
  await user.keyboard('w');
  await findToast('Not saved: Summary of b');
  refuseNextWrite();
  await user.keyboard('u');
  await findToast('Not saved: Summary of a');

  await user.keyboard('u');
  await findToast('Undone: Summary of a');
  expect((await readHandoff('a')).status).toBe('ready_for_review');
  expect(screen.queryByText('Not saved: Summary of a')).toBeNull();
});

test('after a bulk conflict, the handoff is linked and its note is offered again', async () => {
  const { user, write } = await openApp('/', [buildHandoff('b'), buildHandoff('a')]);
  await user.keyboard('{Shift>}X{/Shift}s');
  await write(buildHandoff('b', { reason: 'Changed meanwhile' }));
  await user.keyboard('Add numbers{Control>}{Enter}{/Control}');
  await findToast('2 handoffs: 1 saved, 1 not saved');
  await user.click(screen.getByRole('button', { name: 'See each' }));
  await user.click(await screen.findByRole('link', { name: 'Summary of b' }));
  await screen.findByText('Changed meanwhile');
  await user.keyboard('s');
  expect(await screen.findByRole('textbox')).toHaveValue('Add numbers');
});

test.each([
  [
    'the handoff, also in a bulk selection',
    buildHandoff('a', { reason: 'New' }),
    '{Shift>}X{/Shift}c',
  ],
  ['its evidence', ['spec', 'v2'] satisfies Write, 'c'],
])('Continue is disabled by an unread change to %s', async (_, change, keys) => {
  const { user, write, watermark } = await openApp('/', [buildHandoff('b'), buildHandoff('a')]);
  await user.keyboard('j');
  await write(change);
  await screen.findByText(/while you had it open/);
  await user.keyboard(keys);
  await findToast(/Read the change first/);
  expect(await watermark()).toBe(4);
});

test('cancelling a running batch stops it, and what was saved can be undone', async () => {
  const handoffs = Array.from({ length: 12 }, (_, index) => buildHandoff(`h${index}`));
  const { user, server, watermark } = await openApp('/', handoffs);
  const responses = Promise.withResolvers<undefined>();
  server.use(http.post('*/v1/commands/', () => responses.promise));
  await user.keyboard('{Shift>}X{/Shift}w');
  await user.click(await screen.findByRole('button', { name: '12 writes pending' }));
  await user.click(await screen.findByRole('button', { name: 'Cancel pending' }));
  await user.click(await screen.findByRole('button', { name: 'Cancel writes' }));
  responses.resolve(undefined);
  await findToast('12 handoffs: 4 saved, 8 skipped');
  await user.click(screen.getByRole('button', { name: 'Close dialog' }));
  await user.keyboard('u');
  await findToast('Undone: 4 handoffs');
  expect(await watermark()).toBe(13 + 4 + 4);
});

test('an undo that was requested during an outage survives a new session', async () => {
  const { user, server, key, readHandoff, watermark } = await openApp('/', [buildHandoff('a')]);
  server.use(http.post('*/v1/commands/', () => new HttpResponse(null, { status: 503 })));
  await user.keyboard('jw');
  await findToast(/^Outcome unknown/);
  await user.keyboard('u');
  await findToast(/Undo follows once it is saved/);
  signOut();
  server.resetHandlers();
  await signIn(key, { remember: false });
  await screen.findByText(/^Undone/);
  expect((await readHandoff('a')).status).toBe('ready_for_review');
  expect(await watermark()).toBe(4);
});

test('a note stays a draft while the storage cannot take its write', async () => {
  const { user, server } = await openApp('/', [buildHandoff('a')]);
  server.use(http.post('*/v1/commands/', () => new HttpResponse(null, { status: 503 })));
  await user.keyboard('js');
  await user.keyboard('Add numbers');
  vi.spyOn(Storage.prototype, 'setItem').mockImplementation(() => {
    throw new DOMException('Full', 'QuotaExceededError');
  });
  await user.keyboard('{Control>}{Enter}{/Control}');
  await findToast(/Keep this tab open/);
  expect(Object.values(localStorage)).toContain('"Add numbers"');
  expect(window.dispatchEvent(new Event('beforeunload', { cancelable: true }))).toBe(false);
});

test('Re-pin waits until evidence that changed under the open handoff is acknowledged', async () => {
  const { user, write, readHandoff } = await openApp('/', [buildHandoff('a'), ['spec', 'v2']]);
  await user.keyboard('j');
  await write(['spec', 'v3']);
  await screen.findByText('Its evidence changed while you had it open');
  await user.keyboard('p');
  await findToast(/Read the change first/);
  await user.keyboard('yp');
  await findToast(/^Re-pinned/);
  expect((await readHandoff('a')).evidence).toEqual([{ key: 'spec', revision: 3 }]);
});

test('a context follows my own re-pin from the list', async () => {
  const { user } = await openApp('/', [buildHandoff('a'), ['spec', 'v2']]);
  await user.keyboard('jip');
  await findToast(/^Re-pinned/);
  await user.click(screen.getByRole('link', { name: /^Context/ }));
  expect(await screen.findByTestId('exact-text')).toHaveTextContent('{"key":"spec","revision":2}');
});

test('a pending correction stored by version 0.1.0 is sent, and closes its original', async () => {
  const { principal, key, client, readHandoff } = await openApp('/', [buildHandoff('hall')]);
  const corrects = { key: 'handoff:launch:hall', revision: 1 };
  const value = buildHandoff('fix', { status: 'corrected', corrects, contributed_by: 'reviewer' });
  const command = { key: 'handoff:launch:fix', value, expected_revision: 0, request_id: 'req-v1' };
  const content = { ...value, base: 0, closesOriginal: true, carriesPins: false };
  const prefix = `${getUserStoragePrefix(principal)}draft/`;
  signOut();
  localStorage.setItem(
    `${prefix}write/req-v1`,
    JSON.stringify({ owner: 'abc', command, lacksFields: false }),
  );
  localStorage.setItem(
    `${prefix}form/correct/${corrects.key}/0123`,
    JSON.stringify({
      form: 'correct',
      subject: corrects.key,
      stamp: 'abc',
      at: '2027-01-01T00:00:00Z',
      title: 'Fix',
      content,
    }),
  );
  navigate('/');
  await signIn(key, { remember: false });

  await findToast(/^Closed the original/);
  const { events } = await client('events', { after: 2 });
  expect(events).toHaveLength(3);
  expect(events[0]).toMatchObject({ request_id: 'req-v1', record: { value } });
  expect((await readHandoff('fix')).corrects).toEqual({ ...corrects, revision: 2 });
  expect(Object.keys(localStorage).filter((name) => name.startsWith(prefix))).toEqual([]);
});
