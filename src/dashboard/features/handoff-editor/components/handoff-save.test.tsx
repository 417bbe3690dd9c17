import { fireEvent, screen, waitFor } from '@testing-library/react';
import { http, HttpResponse } from 'msw';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildHandoff, type Write } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';
import {
  acknowledge,
  clickText,
  expectToast,
  fillField,
  findField,
} from '#/testing/user-actions.ts';

const SPEC: Write = ['spec', 'v1'];
const EDIT_PATH = '/handoffs/launch/a/edit';

const buildPin = (id: string, revision = 1) => ({ key: `handoff:launch:${id}`, revision });
const waitUntilFormCloses = () =>
  waitFor(() => expect(screen.queryByText('Save changes')).toBeNull());

test.each([
  ['Asia/Kolkata', '2031-10-20T12:00:17.5Z', '2031-10-20T17:30', '2031-11-09T03:30:00.000Z'],
  [
    'Pacific/Kiritimati',
    '2031-10-20T05:00:00-07:00',
    '2031-10-21T02:00',
    '2031-11-08T19:00:00.000Z',
  ],
  // Daylight saving time ends that night, and this is the second occurrence of 01:30.
  ['America/New_York', '2031-11-02T06:30:00Z', '2031-11-02T01:30', '2031-11-09T14:00:00.000Z'],
])(
  'an expiry is edited as local time in %s',
  async (timeZone, expires_at, localTime, editedExpiry) => {
    vi.stubEnv('TZ', timeZone);
    vi.setSystemTime('2031-10-01T00:00:00Z');
    onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
    const { user, readHandoff } = await renderApp(EDIT_PATH, [
      SPEC,
      buildHandoff('a', { expires_at }),
    ]);
    expect(await findField('Expires')).toHaveValue(localTime);
    await user.click(await findField('Expires'));
    await fillField(user, 'Reason', 'Edited');
    await clickText(user, 'Save changes');
    await acknowledge(user);
    await waitUntilFormCloses();
    expect(await readHandoff('a')).toMatchObject({ reason: 'Edited', expires_at });

    await user.keyboard('e');
    fireEvent.change(await findField('Expires'), { target: { value: '2031-11-09T09:00' } });
    await clickText(user, 'Save changes');
    await waitUntilFormCloses();
    expect((await readHandoff('a')).expires_at).toBe(editedExpiry);
  },
);

test('an edit cascades to the pins of its referrers only when confirmed', async () => {
  const { user, readHandoff } = await renderApp(EDIT_PATH, [
    SPEC,
    buildHandoff('a'),
    buildHandoff('b', { status: 'corrected', corrects: buildPin('a') }),
    buildHandoff('c', { evidence: [buildPin('b')] }),
  ]);
  await clickText(user, 'Save changes');
  await expectToast('Nothing has changed');

  await fillField(user, 'Reason', 'First edit');
  await clickText(user, 'Save changes');
  await clickText(user, 'Carry pins');
  await acknowledge(user);
  await expectToast('Carried the pins of 2 handoffs along.');
  await waitUntilFormCloses();

  await user.keyboard('e');
  await fillField(user, 'Reason', 'Second edit');
  await clickText(user, 'Save changes');
  await clickText(user, 'Leave them stale');
  await waitUntilFormCloses();
  expect((await readHandoff('a')).reason).toBe('Second edit');
  expect((await readHandoff('b')).corrects).toEqual(buildPin('a', 2));
  expect((await readHandoff('c')).evidence).toEqual([buildPin('b', 2)]);
});

test('a retry that conflicts offers a merge and keeps the text', async () => {
  const { user, server, write, read } = await renderApp(EDIT_PATH, [SPEC, buildHandoff('a')]);
  await fillField(user, 'Reason', 'Local edit');
  server.use(http.post('*/v1/commands/', () => HttpResponse.error()));
  await clickText(user, 'Save changes');
  await acknowledge(user);
  await screen.findAllByText(/Outcome unknown/);

  await write(buildHandoff('a', { summary: 'Remote edit' }));
  await screen.findByText('Review and merge');
  const reason = await findField('Reason');
  expect(reason).toHaveValue('Local edit');
  await waitFor(() => expect(reason).not.toHaveAttribute('readonly'));
  expect((await read('handoff:launch:a'))?.revision).toBe(2);
});

test('a correction stays saved when closing the original conflicts', async () => {
  const { user, server, write, readHandoff } = await renderApp('/handoffs/launch/a/correct', [
    SPEC,
    buildHandoff('a'),
  ]);
  const editOriginal = async () => void (await write(buildHandoff('a', { reason: 'Remote edit' })));
  server.use(http.post('*/v1/commands/', editOriginal, { once: true }));
  await clickText(user, 'Close the original too');
  await clickText(user, 'File correction');
  await acknowledge(user);
  await expectToast('The original is still open');
  await expectToast('Correction filed');
  expect((await readHandoff('a')).status).toBe('ready_for_review');
});
