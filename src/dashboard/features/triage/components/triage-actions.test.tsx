import { screen, waitFor, within } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, test } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { createWorkspace } from '#/server/workspaces.ts';
import { buildHandoff, createTestApi, type Write } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';
import {
  acknowledge,
  clickText,
  expectToast,
  fillField,
  waitUntilLoaded,
} from '#/testing/user-actions.ts';

const SUBMIT = '{Control>}{Enter}{/Control}';
const WRITES: Write[] = [['spec', 'v1'], ...['c', 'b', 'a'].map((id) => buildHandoff(id))];
const STALE_WRITES: Write[] = [...WRITES, ['spec', 'v2']];

const getRow = (id: string) => document.querySelector(`[role=option][data-key$=":${id}"]`);
const expectRowCount = (count: number) =>
  waitFor(() => expect(document.querySelectorAll('[role=option][data-key]')).toHaveLength(count));

async function renderInbox(writes = WRITES, path = '/') {
  const app = await renderApp(path, writes);
  await waitUntilLoaded();
  return app;
}

test.each(['second', 'reviewer'])(
  'a selected handoff that %s closed is not reopened',
  async (actor) => {
    const { user, url, fetch, createKey, readHandoff } = await renderInbox();
    const otherApi = createTestApi(
      createClient({ url, fetch, key: await createKey(actor, 'write') }),
    );
    await user.keyboard('{Shift>}X{/Shift}');
    await otherApi.write(buildHandoff('b', { status: 'closed' }));
    await expectRowCount(2);
    await user.keyboard('c');
    await acknowledge(user);
    await expectToast('3 handoffs: 2 saved, 1 not saved');
    expect((await readHandoff('b')).status).toBe('closed');
  },
);

test('an action does nothing after the row under the cursor leaves the list', async () => {
  const { user, write } = await renderInbox();
  await user.keyboard('j{Escape}');
  await write(buildHandoff('a', { status: 'closed' }));
  await expectRowCount(2);
  await user.keyboard('c');
  await expectToast('Choose a handoff first.');
});

test('an action keeps its target when the list reorders, and HTML in a summary is escaped', async () => {
  const summary = '<img src=x onerror=alert(1)><b>bold</b>';
  const { user, write, readHandoff } = await renderInbox([
    ...WRITES,
    buildHandoff('target', { summary }),
  ]);
  await user.keyboard('jb');
  expect(await screen.findByRole('dialog')).toHaveTextContent(summary);
  await write(buildHandoff('a', { summary: 'Now first' }));
  await write(buildHandoff('new'));
  await expectRowCount(5);
  await user.keyboard(`x${SUBMIT}`);
  await acknowledge(user);
  await expectToast(`Blocked: ${summary}`);
  expect(document.querySelector('img[src=x], b')).toBeNull();
  expect((await readHandoff('target')).status).toBe('blocked');
});

test('a draft note is restored only for the same selection', async () => {
  const { user } = await renderInbox();
  await user.keyboard('j{Shift>}J{/Shift}sFor a and b{Escape}{Shift>}J{/Shift}s');
  expect(screen.getByRole('textbox')).toHaveValue('');
  await user.keyboard('{Escape}xs');
  expect(screen.getByRole('textbox')).toHaveValue('For a and b');
});

test('the command palette lists actions on the open handoff first', async () => {
  const { user } = await renderInbox(WRITES, '/handoffs/launch/a');
  await user.click(await screen.findByRole('button', { name: 'More actions' }));
  const [firstOption] = await within(await screen.findByRole('dialog')).findAllByRole('option');
  expect(firstOption).toHaveTextContent('Continue');
});

test('Re-pin is rejected if the evidence changed after its diff was shown', async () => {
  const { user, write, read } = await renderInbox(STALE_WRITES);
  await user.keyboard('jd');
  await waitFor(() => expect(screen.getByRole('dialog')).toHaveTextContent('r1 → r2'));
  await write(['spec', 'v3']);
  await user.keyboard('p');
  await acknowledge(user);
  await waitFor(() => expect(getRow('a')).toHaveTextContent('spec is pinned at revision 2'));
  expect((await read('handoff:launch:a'))?.revision).toBe(1);
});

test('Send back from the diff dialog keeps the stale pin and selects the next row', async () => {
  const { user, readHandoff } = await renderInbox(STALE_WRITES);
  await user.keyboard('jd');
  await waitFor(() => expect(screen.getByRole('dialog')).toHaveTextContent('v2'));
  await user.keyboard(`sOutdated${SUBMIT}`);
  await acknowledge(user);
  await expectToast('Sent back: Summary of a');
  expect(getRow('b')).toHaveAttribute('aria-selected', 'true');
  expect(await readHandoff('a')).toMatchObject({
    next_step: 'Sent back by reviewer: Outdated\n\nNext step of a',
    evidence: [{ key: 'spec', revision: 1 }],
  });
});

test('editing a handoff that was sent back offers Mark ready', async () => {
  const sentBack = buildHandoff('a', { status: 'proposed', next_step: 'Sent back by lead: Why?' });
  const { user } = await renderInbox([...WRITES, sentBack], '/handoffs/launch/a');
  expect(getRow('a')).toHaveTextContent('Sent back');
  await user.keyboard('e');
  await fillField(user, 'Reason', 'It seats everyone.');
  await clickText(user, 'Save changes');
  await acknowledge(user);
  await user.click(await within(screen.getByLabelText('Notifications')).findByText('Mark ready'));
  await waitFor(() => expect(getRow('a')).toHaveTextContent('Ready for review'));
});

test('a note started during a pending action does not conflict with it', async () => {
  const { user, server, readHandoff } = await renderInbox(STALE_WRITES);
  const readGate = Promise.withResolvers<undefined>();
  server.use(http.post('*/v1/records/batch/', () => readGate.promise));
  await user.keyboard('jp');
  await acknowledge(user);
  await user.keyboard('sx');
  expect((await readHandoff('a')).evidence).toMatchObject([{ revision: 1 }]);
  readGate.resolve(undefined);
  await expectToast('Re-pinned');
  await user.keyboard(SUBMIT);
  await expectToast('Sent back: Summary of a');
  expect(await readHandoff('a')).toMatchObject({ status: 'proposed', evidence: [{ revision: 2 }] });
});

test('a key revoked during an action leaves no data for the next session', async () => {
  const { user, server, store } = await renderInbox();
  const { key } = await createWorkspace(store, { name: 'Next', actor: 'reviewer' });
  server.use(http.post('*/v1/commands/', () => new HttpResponse(null, { status: 401 })));
  await user.keyboard('jw');
  await acknowledge(user);
  await fillField(user, 'Key', key);
  await user.keyboard('{Enter}');
  await screen.findByText('No handoffs yet');
  expect(document.body).not.toHaveTextContent('Summary of');
});
