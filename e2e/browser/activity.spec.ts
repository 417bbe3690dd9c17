import type { Page } from '@playwright/test';
import { buildHandoff, buildJournal, type Write } from '#/testing/builders.ts';
import { startCoreOnlyService } from '#/testing/core-only-service.ts';
import { expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';

const getEntries = (page: Page) =>
  page.getByRole('listbox', { name: 'Activity' }).getByRole('option');

const venue = buildHandoff('venue');
const WRITES: Write[] = [
  ['spec', 'Launch on Monday.'],
  venue,
  buildHandoff('rates', { project: 'billing' }),
  ['spec', 'Launch on Friday.', 'editor'],
  { ...venue, status: 'closed', contributed_by: 'editor' },
];

test('Activity describes events, filters them, updates live and links to diffs', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace(WRITES);
  await signIn(page, workspace, '/activity');
  await expect(getEntries(page)).toHaveText([
    /editor closed Summary of venue/,
    /editor revised spec/,
    /agent filed Summary of rates/,
    /agent filed Summary of venue/,
    /agent created spec/,
  ]);
  await page.keyboard.press('j');
  await page.keyboard.press('j');
  await expect(page.getByRole('insertion')).toHaveText('Friday');
  await expectAccessible(page);

  await workspace.write({ ...venue, contributed_by: 'editor' });
  await expect(getEntries(page).first()).toHaveText(
    /reviewer asked for review of.*Claims to be by editor/,
  );
  await expect(page.getByRole('option', { selected: true, name: /revised spec/ })).toBeVisible();

  await page.getByRole('combobox', { name: 'Actor' }).selectOption('editor');
  await expect(getEntries(page)).toHaveCount(2);
  await page.getByRole('combobox', { name: 'Project' }).selectOption('launch');
  await expect(page).toHaveURL(/project=launch/);
  await page.reload();
  await expect(getEntries(page)).toHaveText([/editor closed/]);
  await expect(page.getByText('1 match in all 6 events')).toBeVisible();
  await getEntries(page).click();
  await page.getByRole('link', { name: 'handoff:launch:venue' }).click();
  await expect(page).toHaveURL(/\/handoffs\/launch\/venue$/);
  expect(await workspace.watermark()).toBe(6);
});

test('a long journal is searched in batches, and a failed batch shows an error', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const counterWrites = Array.from({ length: 20_000 }, (_, index): Write => ['counter', index]);
  const workspace = await createWorkspace([
    ['note', 'The first word', 'founder'],
    ...counterWrites,
  ]);
  await signIn(page, { ...workspace, url: faultProxy.url }, '/activity?actor=founder&event=1');
  await expect(page.getByText('The first word')).toBeVisible();
  await expect(page.getByText('0 matches in the newest 18,500 of 20,001 events')).toBeVisible();
  await expect(page.getByRole('heading', { name: 'Nothing matches so far' })).toBeVisible();

  void faultProxy.failNext('503', /events\/\?after=501&/);
  await page.getByRole('button', { name: 'Search older' }).click();
  await expect(page.getByRole('alert')).toContainText('Could not read the journal');
  await page.getByRole('button', { name: 'Try again' }).click();
  await expect(getEntries(page)).toHaveText([/founder created note/]);
});

test('activity and sources work on a service with only the core routes', async ({
  page,
  server,
}) => {
  const service = await startCoreOnlyService({ journal: buildJournal(WRITES) });
  await page.route('**/v1/**', async (route) => {
    const { pathname, search } = new URL(route.request().url());
    await route.fulfill({ response: await route.fetch({ url: service.url + pathname + search }) });
  });
  await signIn(page, { url: server.url, key: service.key }, '/activity?actor=editor');
  await expect(getEntries(page)).toHaveText([/editor closed/, /editor revised spec/]);
  await getEntries(page).last().click();
  await page.getByRole('link', { name: 'spec', exact: true }).click();
  await expect(page.getByRole('insertion')).toHaveText('Friday');
  await expect(page.getByRole('list', { name: 'Revisions' }).getByRole('listitem')).toHaveCount(2);
  await page.unrouteAll({ behavior: 'ignoreErrors' });
  await service.stop();
});
