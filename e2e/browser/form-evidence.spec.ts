import type { Page } from '@playwright/test';
import { buildHandoff } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { WORK, writeFiles } from '#/testing/manifest-directory.ts';
import {
  fillFields,
  fillNewHandoff,
  getButton,
  getField,
  getNotice,
  getPins,
} from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';

const selectFile = (page: Page, name: string, buffer: Buffer) =>
  page.locator('input[type=file]').setInputFiles({ name, mimeType: '', buffer });

test('the picker pins the revision that it showed, and only a current one', async ({
  page,
  createWorkspace,
}) => {
  const notes = Array.from({ length: 2000 }, (_, n) => [`note:${n}`, n] as [string, number]);
  const workspace = await createWorkspace([
    ['plan', 'Seats 100'],
    ['plan', 'Seats 200'],
    ['plan-b', 'B'],
    ...notes,
  ]);
  await signIn(page, workspace, '/new');
  await getButton(page, 'Add evidence').click();
  const picker = page.getByRole('dialog', { name: 'Add evidence' });
  await expect(picker).toContainText('2,002 records');
  await expect(picker.getByRole('option').first()).toBeVisible();
  expect(await picker.getByRole('option').count()).toBeLessThan(50);

  await page.keyboard.type('plan');
  await expect(picker.getByRole('option')).toHaveText(['planr2', 'plan-br1']);
  const preview = picker.getByRole('group', { name: 'Preview' });
  await expect(preview).toContainText('Seats 200');

  await workspace.write(['plan', 'Seats 300']);
  await expect(picker).toContainText('Only the current revision, r3, can be pinned');
  await page.keyboard.press('Enter');
  await expect(preview).toContainText('Seats 200');

  await getButton(page, 'Older revision').click();
  await expect(preview).toContainText('Seats 100');
  await picker.getByRole('radio', { name: 'r1 → r3' }).check();
  await expect(preview.getByRole('insertion')).toContainText('300');
  await expectAccessible(page);

  await getButton(page, 'Show r3').click();
  await getButton(page, 'Pin r3').click();
  await expect(getPins(page)).toHaveText(['plan r3']);
  await expect(getButton(page, 'Add evidence')).toBeFocused();
  expect(await workspace.watermark()).toBe(2004);
});

test('the picker shows the end of a long key', async ({ page, createWorkspace }) => {
  const key = 'doc:launch:requirements:payments-service:eu-west:v2';
  await signIn(page, await createWorkspace([[key, 'Text']]), '/new');
  await page.getByRole('button', { name: 'Add evidence' }).click();
  const label = page.getByRole('option').getByText(key);
  await expect(label).toBeVisible();
  expect(await label.evaluate((node) => node.scrollWidth - node.clientWidth)).toBe(0);
});

test('a dropped file becomes a source, and binary or oversized files are rejected', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'One']]);
  await signIn(page, { ...workspace, url: faultProxy.url }, '/new');
  await fillFields(page, { Summary: 'Still here' });
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(['\ufeff{\r\n"seats": 200\r\n}'], 'Hall Quote.JSON'));
    return transfer;
  });
  await getField(page, 'Reason').dispatchEvent('drop', { dataTransfer });
  await expect(getField(page, 'Key')).toHaveValue('hall-quote');

  await selectFile(page, 'logo.png', Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]));
  await expect(getNotice(page, 'logo.png is not text')).toBeVisible();
  await selectFile(page, 'dump.txt', Buffer.alloc(1024 * 1024 + 1, 'a'));
  await expect(getNotice(page, 'dump.txt is too large')).toBeVisible();
  await expect(getField(page, 'Content')).toHaveValue('{\n"seats": 200\n}');
  await expectAccessible(page);

  await fillFields(page, { Key: 'spec' });
  await getButton(page, 'Save source').click();
  await acknowledge(page);
  await expect(getField(page, 'Key')).toHaveAccessibleDescription(/exists already/);
  await expect(getField(page, 'Key')).toBeFocused();

  const secret = buildFakeCredential();
  await fillFields(page, { Key: 'quote', Content: `"${secret}"` });
  await getButton(page, 'Save source').click();
  await expect(getField(page, 'Content')).toBeFocused();
  await expect(getField(page, 'Content')).toHaveAccessibleDescription(/GitHub token/);
  expect(JSON.stringify(faultProxy.requests)).not.toContain(secret);

  await fillFields(page, { Content: '{"seats": 200}' });
  await page.keyboard.press('Escape');
  await getButton(page, 'New source').click();
  void faultProxy.failNext('drop-after');
  await getButton(page, 'Save source').click();
  await expect(getPins(page)).toHaveText(['quote r1']);
  await expect(getField(page, 'Summary')).toHaveValue('Still here');
  expect((await workspace.read('quote'))?.value).toEqual({ seats: 200 });
  expect(await workspace.watermark()).toBe(2);
});

test('fields accept shortcut letters and IME input without secure-context APIs', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'One'], buildHandoff('a')]);
  await page.addInitScript(() => {
    Reflect.deleteProperty(Crypto.prototype, 'randomUUID');
    Reflect.deleteProperty(Crypto.prototype, 'subtle');
    Reflect.deleteProperty(Navigator.prototype, 'clipboard');
    Reflect.deleteProperty(Navigator.prototype, 'locks');
  });
  await signIn(page, workspace, '/new');
  const letters = 'gi abcdefghijklmnopqrstuvwxyz/?';
  for (const label of ['Id', 'Summary', 'Reason', 'Next step', 'Project', 'Review owner']) {
    await getField(page, label).pressSequentially(letters);
    await expect(getField(page, label)).toHaveValue(letters);
  }
  await fillFields(page, { Id: '' });
  await fillNewHandoff(page);

  async function dispatchCompositionKeys(input: ReturnType<typeof getField>) {
    await input.focus();
    for (const compositionFlag of [{ isComposing: true }, { keyCode: 229 }]) {
      for (const key of ['Enter', 'Escape']) {
        await input.dispatchEvent('keydown', { key, ...compositionFlag });
        await input.dispatchEvent('keydown', { key, ctrlKey: true, ...compositionFlag });
      }
    }
    await expect(input).toBeFocused();
  }
  for (const label of ['Summary', 'Reason', 'Review owner'])
    await dispatchCompositionKeys(getField(page, label));
  await getButton(page, 'Add evidence').click();
  await dispatchCompositionKeys(page.getByRole('dialog').getByRole('searchbox'));
  await page.getByRole('radio', { name: 'New source' }).check();
  await dispatchCompositionKeys(getField(page, 'Content'));
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  expect(await workspace.watermark()).toBe(2);

  await getField(page, 'Review owner').fill('');
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Input.imeSetComposition', { text: 'にほん', selectionStart: 3, selectionEnd: 3 });
  await page.keyboard.insertText('日本');
  await getButton(page, 'File handoff').click();
  await acknowledge(page);
  await expect(page).toHaveURL(/\/book-the-hall$/);
  expect((await workspace.readHandoff('book-the-hall')).review_owner).toBe('日本');
});

test('a directory manifest is created and pinned from the form', async ({
  page,
  createWorkspace,
}) => {
  await signIn(page, await createWorkspace(), '/new?project=ops');
  await getButton(page, 'Add evidence').click();
  const picker = page.getByRole('dialog', { name: 'Add evidence' });
  await picker.getByRole('radio', { name: 'Folder manifest' }).check();
  const chooser = page.waitForEvent('filechooser');
  await getButton(page, 'Choose folder').click();
  await (await chooser).setFiles(writeFiles(test.info().outputPath('work'), WORK));
  await fillFields(page, { Revision: '7' });
  await expectAccessible(page);
  await page.keyboard.press('Control+Enter');
  await acknowledge(page);
  await expect(getPins(page)).toHaveText(['manifest:ops:work r1']);
});
