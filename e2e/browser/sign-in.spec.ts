import { buildHandoff } from '#/testing/builders.ts';
import { expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { getDetailPane, getRow, pressKeys } from '../support/browser/list-page.ts';

test('a link signs in for the tab only, and its key leaves the address bar', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([buildHandoff('plan')]);
  await signIn(page, workspace, '/handoffs?project=launch');
  await expect(page).toHaveURL(`${workspace.url}/handoffs?project=launch`);
  await page.reload();
  await expect(getRow(page, 'plan')).toBeVisible();

  const other = await context.newPage();
  await other.goto(workspace.url);
  await expect(other.getByRole('heading', { name: 'Sign in to Handoff Desk' })).toBeVisible();
});

test('a deep link survives sign-in, and signing out leaves nothing in any tab', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'v1'], buildHandoff('v1.2')]);
  await page.goto(`${workspace.url}/handoffs/launch/v1.2`);
  await page.getByLabel('Key').fill(` ${workspace.key} `);
  await page.getByLabel('Remember me').check();
  await page.getByRole('button', { name: 'Sign in' }).click();
  await expect(getDetailPane(page)).toContainText('Reason for v1.2');
  await pressKeys(page, 's');
  await page.keyboard.type('A draft');
  await pressKeys(page, 'Escape');

  const other = await context.newPage();
  await other.goto(workspace.url);
  await expect(getRow(other, 'v1.2')).toBeVisible();

  await page.getByRole('button', { name: 'Sign out' }).click();
  await expect(page.getByRole('dialog')).toContainText('delete 1 draft');
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Delete drafts and sign out' }).click();
  await expect(other.getByRole('heading', { name: 'Sign in to Handoff Desk' })).toBeVisible();
  expect(await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]))).toBe('[{},{}]');
});

test('a link with another key requires confirmation before switching', async ({
  page,
  createWorkspace,
}) => {
  const own = await createWorkspace([buildHandoff('mine')]);
  const other = await createWorkspace([buildHandoff('theirs')]);
  await signIn(page, own);
  await page.goto(`${other.url}/#key=${other.key}`);
  await page.getByRole('button', { name: 'Cancel' }).click();
  await expect(getRow(page, 'mine')).toBeVisible();

  await page.goto(`${other.url}/handoffs#key=${other.key}`);
  await page.getByRole('button', { name: 'Switch' }).click();
  await expect(getRow(page, 'theirs')).toBeVisible();
  await expect(getRow(page, 'mine')).toBeHidden();
});

test('a revision read with one key is not shown under the next', async ({
  page,
  createWorkspace,
}) => {
  const own = await createWorkspace([['spec', 'My terms']]);
  const other = await createWorkspace([['spec', 'Their terms']]);
  const content = page.getByRole('region', { name: 'Content of r1' });
  await signIn(page, own, '/sources/spec');
  await expect(content).toContainText('My terms');

  // Only the hash differs, so the page is not loaded again.
  await page.goto(`${page.url()}#key=${other.key}`);
  await page.getByRole('button', { name: 'Switch' }).click();
  await expect(content).toContainText('Their terms');
});

test('signing out also deletes a key that was remembered before a switch', async ({
  page,
  createWorkspace,
}) => {
  const [first, second] = [
    await createWorkspace(),
    await createWorkspace([buildHandoff('theirs')]),
  ];
  await page.goto(first.url);
  await page.getByLabel('Remember me').check();
  await page.getByLabel('Key').fill(first.key);
  await pressKeys(page, 'Enter');
  await expect(page.getByText('No handoffs yet')).toBeVisible();
  await page.goto(`${second.url}/#key=${second.key}`);
  await page.getByRole('button', { name: 'Switch' }).click();
  await expect(getRow(page, 'theirs')).toBeVisible();
  await page.getByRole('button', { name: 'Sign out' }).click();
  await page.reload();
  await expect(page.getByRole('heading', { name: 'Sign in to Handoff Desk' })).toBeVisible();
});
