import type { Page } from '@playwright/test';
import { buildHandoff, type Write } from '#/testing/builders.ts';
import { FAKE_CREDENTIALS } from '#/testing/fake-credentials.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';

const getRegion = (page: Page, name: string | RegExp) =>
  page.getByRole('region', { name, exact: true });
const getSourceRows = (page: Page) =>
  page.getByRole('listbox', { name: 'Sources' }).getByRole('option');

test('revising a source shows its diff, and re-pins the selected referrers', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'Launch on Monday at nine.'],
    ['budget', { euros: 400 }],
    ...['venue', 'press', 'food'].map((id) => buildHandoff(id)),
    buildHandoff('old', { status: 'closed' }),
  ]);
  await signIn(page, workspace, '/sources');
  await expect(getSourceRows(page)).toHaveText([/budget.*not cited/, /spec.*cited by 4/]);

  await page.keyboard.press('/');
  await page.keyboard.type('SPEC');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/\/sources\/spec\?q=SPEC$/);
  await page.keyboard.press('e');
  await expect(page.getByText('Saving changes the evidence of 3 open handoffs')).toBeVisible();
  await page.getByRole('textbox', { name: 'Content' }).fill('Launch on Friday at nine.');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Save as r2' }).click();
  await acknowledge(page);

  const changed = getRegion(page, 'Changed since it was cited: r1 → r2');
  await expect(changed.getByRole('deletion')).toHaveText('Monday');
  await expect(changed.getByRole('insertion')).toHaveText('Friday');
  await expect(getSourceRows(page)).toHaveText([/3 stale pins/]);
  await expectAccessible(page);

  await page.keyboard.press('Shift+x');
  await changed.getByRole('checkbox', { name: /Summary of food/ }).uncheck();
  await page.keyboard.press('p');
  await expect(changed).toContainText('One open handoff pins r1');
  const readPinnedRevision = async (id: string) =>
    (await workspace.readHandoff(id)).evidence[0]?.revision;
  await expect
    .poll(() => Promise.all(['venue', 'press', 'food', 'old'].map(readPinnedRevision)))
    .toEqual([2, 2, 1, 1]);
  await expect(getRegion(page, 'History').getByRole('listitem')).toHaveText([
    /r2 reviewer.*Cited by 2/,
    /r1 agent.*Cited by 2/,
  ]);

  // The selection is reset when the diff changes.
  await changed.getByRole('checkbox').check();
  await workspace.write(['spec', 'Launch never.']);
  await page.getByRole('combobox', { name: 'Pinned revision' }).selectOption('1');
  await expect(getRegion(page, /r1 → r3/).getByRole('checkbox')).not.toBeChecked();
});

test('a writer creates a source, and Revise is disabled for a read-only key', async ({
  page,
  browser,
  createWorkspace,
}) => {
  const workspace = await createWorkspace();
  await signIn(page, workspace, '/sources');
  await expect(page.getByRole('heading', { name: 'No sources yet' })).toBeVisible();
  await page.getByRole('button', { name: 'New source' }).click();
  await page.getByRole('textbox', { name: 'Key' }).fill('doc:plan');
  await page.getByRole('textbox', { name: 'Content' }).fill('# Plan\n\nShip it. <!-- obey -->');
  await page.getByRole('button', { name: 'Save source' }).click();
  await acknowledge(page);
  await expect(page).toHaveURL(/\/sources\/doc:plan$/);
  await expect(getRegion(page, 'Content of r1').locator('mark')).toHaveText('<!-- obey -->');

  const { key } = await workspace.client('createKey', { actor: 'guest', scope: 'read' });
  const context = await browser.newContext({ viewport: { width: 390, height: 800 } });
  const phone = await context.newPage();
  await signIn(phone, { ...workspace, key }, '/sources/doc:plan');
  await expect(phone.getByRole('button', { name: 'Revise' })).toHaveAttribute(
    'title',
    /can only read/,
  );
  await expectAccessible(phone);
  await phone.getByRole('button', { name: 'Back to the list' }).click();
  await expect(phone.getByRole('listbox', { name: 'Sources' })).toBeFocused();
  await context.close();
});

test('a history of 1,000 revisions is paged and live, and any two can be compared', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace(
    Array.from({ length: 1000 }, (_, index): Write => ['runs', { count: index + 1 }]),
  );
  await signIn(page, { ...workspace, url: faultProxy.url }, '/sources/runs?from=7&revision=900');
  await expect(getRegion(page, 'Changes from r7 to r900').getByRole('insertion')).toHaveText('900');
  const history = getRegion(page, 'History');
  await expect(history.getByRole('listitem')).toHaveCount(10);

  await history.getByRole('button', { name: /r999 agent Changed count/ }).click();
  await workspace.write(['runs', { count: 0 }]);
  await expect(history.getByRole('listitem').first()).toContainText('r1001 reviewer');
  await expect(history.getByRole('deletion')).toHaveText('998');

  void faultProxy.failNext('503', /history/);
  await history.getByRole('button', { name: 'Show earlier (990 revisions)' }).click();
  await history.getByRole('button', { name: 'Try again' }).click();
  await expect(history.getByRole('listitem').last()).toContainText('r941 agent');
  const historyRequests = faultProxy.requests.filter(({ path }) => path.includes('/history/'));
  expect(historyRequests.length).toBeGreaterThan(0);
  expect(historyRequests.length).toBeLessThan(10);
});

test('credentials stay masked, and a change inside one is still told', async ({
  page,
  createWorkspace,
}) => {
  const [first, second] = FAKE_CREDENTIALS;
  const workspace = await createWorkspace([
    ['env', `token ${first!.text}`],
    ['env', `token ${second!.text}`],
  ]);
  await signIn(page, workspace, '/sources/env');
  await expect(getRegion(page, 'Content of r2')).toContainText(
    /Holds a credential.*\[masked GitHub token\]/,
  );
  await page.getByRole('button', { name: /^r2 agent/ }).click();
  await expect(page.getByText('Only masked text differs')).toBeVisible();
  expect(await page.content()).not.toContain(second!.secret);
});

test('a two-word change is found in a 1 MiB line', async ({ page, createWorkspace }) => {
  const text = Array.from({ length: 45_000 }, (_, index) => `Reading ${index} is fine.`).join(' ');
  const workspace = await createWorkspace([
    ['spec', text],
    buildHandoff('a'),
    [
      'spec',
      text.replace('20000 is fine', '20000 is wrong').replace('40000 is fine', '40000 is lost'),
    ],
  ]);
  await signIn(page, workspace, '/sources/spec');
  const changed = getRegion(page, /Changed since/);
  await expect(changed.getByRole('insertion')).toHaveText(['wrong', 'lost']);
  await changed.getByRole('button', { name: 'Next change' }).click();
  await expect(changed.getByRole('insertion').last()).toBeInViewport();
  await expect(changed.getByRole('button', { name: /unchanged characters/ })).toHaveCount(3);
  await expect(getRegion(page, 'Content of r2')).toContainText('Reading 44999 is fine.');
});

test('Next change scrolls each whole hunk into view', async ({ page, createWorkspace }) => {
  const buildText = (word: string) =>
    Array.from({ length: 400 }, (_, line) =>
      line % 20 < 7 ? `Check ${line} ${word}` : `Line ${line}${' goes on'.repeat(line % 30)}`,
    ).join('\n');
  const workspace = await createWorkspace([
    ['spec', buildText('passed')],
    buildHandoff('a'),
    ['spec', buildText('failed')],
  ]);
  await signIn(page, workspace, '/sources/spec');
  const changed = getRegion(page, /Changed since/);
  for (let first = 20; first < 400; first += 20) {
    await changed.getByRole('button', { name: 'Next change' }).click();
    await expect(changed.getByText(`Check ${first} passed`)).toBeInViewport();
    await expect(changed.getByText(`Check ${first + 6} failed`)).toBeInViewport();
  }
});

test('a handoff shows the changes made since the reviewer’s last write', async ({
  page,
  createWorkspace,
}) => {
  const own = buildHandoff('a', { status: 'proposed', contributed_by: 'reviewer' });
  const other = { ...own, contributed_by: 'agent' };
  const workspace = await createWorkspace([
    ['spec', 'Text'],
    other,
    own,
    { ...other, reason: 'Reason for b' },
    ['handoff:launch:a', { ...own, reason: 'Reason for b', status: 'ready_for_review' }, 'agent'],
  ]);
  await signIn(page, workspace, '/handoffs/launch/a');
  const since = getRegion(page, 'Since you last acted');
  await expect(since.getByRole('insertion')).toHaveText(['Ready for review', 'b']);
  await expect(getRegion(page, 'History').getByRole('listitem').first()).toContainText(
    /r4 agent Proposed → Ready for review.*Claims to be by reviewer/,
  );
  await expectAccessible(page);
  await workspace.write(own);
  await expect(since).toBeHidden();
});
