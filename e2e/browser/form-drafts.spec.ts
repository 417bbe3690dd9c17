import { buildHandoff } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import {
  fillFields,
  fillNewHandoff,
  getButton,
  getField,
  getNotice,
  getPins,
  readLocalStorage,
} from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';

test('concurrent writes leave the text, caret and pins of a form unchanged', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'Old rule'],
    buildHandoff('a', { reason: '[]' }),
    buildHandoff('b'),
  ]);
  await signIn(page, workspace, '/handoffs/launch/a/edit');
  const reason = getField(page, 'Reason');
  await reason.focus();
  await page.keyboard.press('Home');
  await page.keyboard.press('ArrowRight');

  const chunk = '0123456789'.repeat(10);
  const writes = [
    buildHandoff('b', { summary: 'B again' }),
    buildHandoff('a', { reason: 'Theirs' }),
    ['spec', 'New rule'] as [string, string],
    buildHandoff('a', { reason: 'Theirs again' }),
    buildHandoff('b', { status: 'closed' }),
  ];
  for (const write of writes)
    await Promise.all([page.keyboard.type(chunk), workspace.write(write)]);

  await expect(getNotice(page, 'saved r3 while you were editing')).toBeVisible();
  await expect(reason).toHaveValue(`[${chunk.repeat(5)}]`);
  await expect(reason).toBeFocused();
  await expect(reason).toHaveJSProperty('selectionStart', 501);
  await expect(getPins(page)).toHaveText(['spec r1']);
  await expect(page.getByRole('group', { name: 'Changes to spec' })).toContainText('New');
});

test('a correction’s draft is restored only for its own handoff', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'One'], buildHandoff('a'), buildHandoff('b')]);
  await signIn(page, workspace, '/handoffs/launch/a/correct');
  await fillFields(page, { Reason: 'Only for A' });
  await page.keyboard.press('Escape');
  await expect(page).toHaveURL(/\/launch\/a$/);

  await page.goto(`${workspace.url}/handoffs/launch/b/correct`);
  await expect(getField(page, 'Reason')).toHaveValue('Reason for b');
  await page.goto(`${workspace.url}/handoffs/launch/a/edit`);
  await expect(getField(page, 'Reason')).toHaveValue('Reason for a');

  await page.goto(`${workspace.url}/new`);
  const drafts = page.getByRole('region', { name: 'Unfinished drafts' });
  await expect(drafts.getByRole('listitem')).toHaveCount(1);
  await drafts.getByRole('button', { name: /^Correction/ }).click();
  await expect(getField(page, 'Reason')).toHaveValue('Only for A');
  await expectAccessible(page);

  await getButton(page, 'Discard').first().click();
  await getButton(page, 'Discard draft').click();
  await expect(getField(page, 'Reason')).toHaveValue('Reason for a');
  expect(await readLocalStorage(page)).not.toContain('Only for A');
  expect(await workspace.watermark()).toBe(3);
});

test('two tabs on one draft each keep their own text', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'One']]);
  await signIn(page, workspace, '/new');
  await fillNewHandoff(page);

  const other = await context.newPage();
  await signIn(other, workspace, '/new');
  await expect(getField(other, 'Summary')).toHaveValue('Book the hall');
  await fillFields(other, { Summary: 'Book the band' });
  await expect(other.getByRole('region', { name: 'Unfinished drafts' })).toContainText('the hall');

  await Promise.all([page.reload(), other.reload()]);
  await expect(getField(page, 'Summary')).toHaveValue('Book the hall');
  await expect(getField(other, 'Summary')).toHaveValue('Book the band');

  await getButton(other, 'File handoff').click();
  await acknowledge(other);
  await expect(other).toHaveURL(/\/book-the-band$/);
  await page.reload();
  await expect(getField(page, 'Summary')).toHaveValue('Book the hall');
  await expect(getPins(page)).toHaveText(['spec r1']);
});

test('a draft survives key revocation, is stored masked, and is visible only to its actor', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'One']]);
  const { key, credential_id } = await workspace.client('createKey', {
    actor: 'ada',
    scope: 'write',
  });
  const secret = buildFakeCredential();
  await signIn(page, { ...workspace, key }, '/new');
  await fillNewHandoff(page);
  await fillFields(page, { Reason: `Use ${secret} to deploy` });
  await expect(getField(page, 'Reason')).toHaveAccessibleDescription(/credential \(GitHub token\)/);
  expect(await readLocalStorage(page)).not.toContain(secret);

  await workspace.client('revokeKey', { credential_id });
  await expect(getField(page, 'Reason')).toBeHidden();
  await signIn(page, workspace, '/new');
  await expect(getField(page, 'Reason')).toHaveValue('');

  await page.evaluate(() => sessionStorage.clear());
  await page.goto('about:blank');
  await signIn(page, { ...workspace, key: await workspace.createKey('ada', 'write') }, '/new');
  await expect(getField(page, 'Reason')).toHaveValue('Use [masked GitHub token] to deploy');
  await getButton(page, 'File handoff').click();
  await expect(page.getByRole('dialog', { name: 'Save the mask as text?' })).toBeVisible();
  expect(await workspace.watermark()).toBe(1);
});

test('a full localStorage is reported, and the form still saves', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'One']]);
  await signIn(page, workspace, '/new');
  await page.evaluate(() => {
    for (let size = 1 << 22; size > 0; size >>= 1) {
      try {
        localStorage.setItem(String(size), 'x'.repeat(size));
      } catch {
        // The quota is exceeded, but a smaller value may still fit.
      }
    }
  });
  await fillNewHandoff(page);
  await expect(getNotice(page, 'This draft is not being kept')).toBeVisible();
  await getButton(page, 'File handoff').click();
  await acknowledge(page);
  await expect(page).toHaveURL(/\/book-the-hall$/);
});

test('drafts that were set aside, of handoffs and of sources, are opened from the list', async ({
  page,
  createWorkspace,
}) => {
  await signIn(page, await createWorkspace(), '/new');
  await fillFields(page, { Summary: 'First' });
  await getButton(page, 'New source').click();
  await fillFields(page, { Key: 'notes', Content: 'Half a thought' });
  await page.reload();
  await getButton(page, 'Set aside').click();
  await expect(getField(page, 'Summary')).toHaveValue('');
  await fillFields(page, { Summary: 'Second' });

  const drafts = page.getByRole('region', { name: 'Unfinished drafts' });
  await drafts.getByRole('button', { name: /^Source notes/ }).click();
  await expect(getField(page, 'Content')).toHaveValue('Half a thought');
  await page.keyboard.press('Escape');
  await drafts.getByRole('button', { name: /^New handoff First/ }).click();
  await expect(getField(page, 'Summary')).toHaveValue('First');
  await expect(drafts).toContainText('Second');
});

test('a discard in another tab leaves this tab’s text stored, and a sign-out does not', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace();
  await signIn(page, workspace, '/new');
  await fillFields(page, { Summary: 'Book the hall' });

  const other = await context.newPage();
  await signIn(other, workspace, '/new');
  await getButton(other, 'Discard').first().click();
  await getButton(other, 'Discard draft').click();
  await expect(getField(other, 'Summary')).toHaveValue('');
  await expect(other.getByRole('region', { name: 'Unfinished drafts' })).toContainText('the hall');
  await page.reload();
  await expect(getField(page, 'Summary')).toHaveValue('Book the hall');

  await getButton(other, 'Sign out').click();
  await getButton(other, 'Delete drafts and sign out').click();
  await expect(page.getByText('Draft kept in this browser')).toBeHidden();
  expect(await readLocalStorage(page)).not.toContain('Book the hall');
});
