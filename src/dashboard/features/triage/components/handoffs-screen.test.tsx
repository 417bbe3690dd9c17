import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { buildHandoff, getDateInDays, type Write } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { renderApp } from '#/testing/render-app.tsx';

const WRITES: Write[] = [
  ['spec', 'v1'],
  buildHandoff('venue', { summary: 'Book the café', review_owner: 'Events' }),
  buildHandoff('budget', { status: 'blocked', expires_at: getDateInDays(-1) }),
  buildHandoff('schema', { project: 'billing', contributed_by: 'reviewer' }),
  ['handoff:billing:broken', [1, 2]],
];

const getListedIds = () =>
  [...document.querySelectorAll<HTMLElement>('[role=option][data-key]')].map(
    (row) => row.dataset.key?.split(':')[2],
  );

test.each([
  ['/', ['schema', 'venue']],
  ['/handoffs', ['broken', 'schema', 'budget', 'venue']],
  ['/handoffs?project=launch&status=blocked', ['budget']],
  ['/handoffs?owner=Events', ['venue']],
  ['/handoffs?author=reviewer', ['schema']],
  ['/handoffs?attention=any', ['broken', 'budget']],
  ['/handoffs?q=CAFE+book', ['venue']],
  ['/handoffs?project=launch&sort=oldest', ['venue', 'budget']],
])('%s lists %j', async (path, ids) => {
  await renderApp(path, WRITES);
  await waitFor(() => expect(getListedIds()).toEqual(ids));
});

test.each([
  ['/handoffs', ['Blocked: 1', 'Ready for review: 2']],
  ['/handoffs?project=billing', ['Ready for review: 1']],
  ['/handoffs?owner=events', ['Ready for review: 1']],
  ['/handoffs?project=launch&attention=expired', ['Blocked: 1']],
  ['/handoffs?q=launch&status=blocked,closed', ['Blocked: 1', 'Ready for review: 1', 'Closed: 0']],
  ['/handoffs?attention=any', null],
  ['/', null],
])('the status bar of %s counts %j', async (path, labels) => {
  await renderApp(path, WRITES);
  await waitFor(() => expect(getListedIds()).not.toEqual([]));
  const bar = screen.queryByRole('group', { name: 'Handoffs by status' });
  const segments = bar && within(bar).getAllByRole('button');
  expect(segments && segments.map((segment) => segment.title)).toEqual(labels);
});

test('shows counts in the sidebar and the document title', async () => {
  await renderApp('/', WRITES);
  const nav = within(screen.getByRole('navigation'));
  for (const name of [
    'Inbox 2',
    'Mine 2',
    'Written by me 1',
    'Needs attention 2',
    'All 4',
    'billing 2',
  ]) {
    expect(await nav.findByRole('link', { name })).toBeVisible();
  }
  await waitFor(() => expect(document.title).toBe('(2) Inbox · Handoff Desk'));
});

test('Mine matches the owner label case-insensitively', async () => {
  await renderApp('/handoffs?owner=Reviewer', WRITES);
  expect(await screen.findByRole('heading', { name: 'Mine' })).toBeVisible();
});

test('the owner filter and Reassign offer each label once', async () => {
  const { user } = await renderApp('/handoffs/launch/venue?owner=EVENTS', [
    ...WRITES,
    buildHandoff('a', { review_owner: 'Omar' }),
    buildHandoff('b', { review_owner: 'omar ' }),
  ]);
  const getOptionTexts = (element: HTMLElement) =>
    within(element)
      .getAllByRole('option')
      .map((option) => option.textContent);
  await screen.findByRole('article');
  expect(getOptionTexts(screen.getByRole('combobox', { name: 'Owner' }))).toEqual([
    'Any owner',
    'Events',
    'omar',
    'reviewer',
  ]);
  await user.keyboard('a');
  await user.type(await screen.findByRole('combobox', { name: 'Reassign' }), 'OMAR');
  expect(getOptionTexts(screen.getByRole('listbox', { name: 'Reassign' }))).toEqual(['omar']);
});

test('combines filters in the URL', async () => {
  const { user } = await renderApp('/handoffs?project=launch', WRITES);
  await user.click(await screen.findByRole('button', { name: 'Ready for review: 1' }));
  await user.selectOptions(screen.getByRole('combobox', { name: 'Owner' }), 'Events');
  await user.type(screen.getByRole('searchbox'), '100%');
  await waitFor(() =>
    expect(location.search).toBe('?project=launch&status=ready_for_review&owner=Events&q=100%25'),
  );
  expect(await screen.findByText('No handoff matches')).toBeVisible();
});

test('a read-only key disables commands with a reason, and writes nothing', async () => {
  const { user, watermark } = await renderApp('/handoffs/launch/venue', WRITES, 'read');
  expect(await screen.findByRole('button', { name: 'Continue' })).toHaveAttribute(
    'aria-disabled',
    'true',
  );
  await user.keyboard('c');
  expect(await screen.findByText(/This key can only read/)).toBeVisible();
  expect(await watermark()).toBe(WRITES.length);
});

test('a malformed handoff lists its validation issues and disables Close', async () => {
  await renderApp('/handoffs/billing/broken', WRITES);
  expect(await screen.findByText('The value should be of type object.')).toBeVisible();
  expect(screen.getByRole('button', { name: 'Close' })).toHaveAttribute(
    'title',
    expect.stringContaining('malformed'),
  );
});

test('a forged attribution and a stored credential are flagged, and the credential is masked', async () => {
  const credential = buildFakeCredential();
  await renderApp('/handoffs/launch/a', [
    ['spec', 'v1'],
    [
      'handoff:launch:a',
      buildHandoff('a', { reason: credential, contributed_by: 'boss' }),
      'intruder',
    ],
  ]);
  const detail = await screen.findByRole('article');
  expect(detail).toHaveTextContent(
    'It names boss as its contributor, but the journal shows that intruder wrote it.',
  );
  expect(detail).toHaveTextContent('Holds a credential');
  expect(document.body.innerHTML).not.toContain(credential);
});

test('a note with a credential fails validation and is not sent', async () => {
  const { user, watermark } = await renderApp('/handoffs/launch/venue', WRITES);
  await user.click(await screen.findByRole('button', { name: 'Send back' }));
  await user.paste(buildFakeCredential());
  await user.keyboard('{Control>}{Enter}{/Control}');
  expect(screen.getByRole('textbox')).toHaveAccessibleDescription(/looks like a credential/);
  expect(await watermark()).toBe(WRITES.length);
});
