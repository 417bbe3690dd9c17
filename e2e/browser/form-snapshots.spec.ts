import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Page } from '@playwright/test';
import { fillFields, getButton, getField, getPins } from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';

async function dropPaths(page: Page, ...files: string[]) {
  const { x, y } = (await getField(page, 'Reason').boundingBox())!;
  const browser = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await browser.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 20, data });
  }
}

/** Pastes the PNG at `path` with noise added, which makes it too large for a record. */
const pasteLargeImage = (page: Page, path: string) =>
  page.evaluate(async (base64) => {
    const bitmap = await createImageBitmap(new Blob([Uint8Array.fromBase64(base64)]));
    const canvas = new OffscreenCanvas(bitmap.width, bitmap.height);
    const context = canvas.getContext('2d')!;
    context.drawImage(bitmap, 0, 0);
    const pixels = context.getImageData(0, 0, bitmap.width, bitmap.height);
    for (let index = 0; index < pixels.data.length; index += 4)
      pixels.data[index]! ^= Math.random() * 8;
    context.putImageData(pixels, 0, 0);
    const clipboardData = new DataTransfer();
    const blob = await canvas.convertToBlob();
    clipboardData.items.add(new File([blob], 'image.png', { type: blob.type }));
    document.activeElement!.dispatchEvent(
      new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }),
    );
  }, readFileSync(path).toString('base64'));

test('a directory, a screenshot and a URL are pinned, across a reload', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace();
  await signIn(page, { ...workspace, url: faultProxy.url }, '/new?project=launch');
  await fillFields(page, {
    Summary: 'Review the manual',
    Reason: 'It changed.',
    'Next step': 'Read it.',
    'Review owner': 'reviewer',
  });

  await dropPaths(page, resolve('docs'));
  await expect(page.getByRole('list', { name: 'Files' })).toContainText('docs/forms.md');
  await expect(getField(page, 'Key')).toHaveValue('snapshot:launch:docs');
  await expectAccessible(page);

  faultProxy.failAll(({ path }) => (path.includes('/commands/') ? 'drop-after' : undefined));
  await getButton(page, 'Save and pin').click();
  await acknowledge(page);
  const evidence = page.getByRole('group', { name: 'Evidence', exact: true });
  await expect(evidence).toContainText('Outcome unknown');
  await getButton(page, 'File handoff').click();
  await expect(evidence).toContainText('snapshot:launch:docs is not saved yet');
  const formUrl = page.url();
  await page.goto('about:blank');
  faultProxy.failAll();
  await page.goto(formUrl);
  await expect(getPins(page)).toHaveText(['snapshot:launch:docs r1']);

  await pasteLargeImage(page, 'docs/images/inbox.png');
  await expect(page.getByText('The image was compressed')).toBeVisible();
  await expect(page.getByRole('img', { name: 'image.webp' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(getPins(page)).toHaveCount(2);

  const url = 'https://example.com/plan';
  await getButton(page, 'Add evidence').click();
  await page.keyboard.type(`${url}\n`);
  await getPins(page).filter({ hasText: 'url:example-com-plan' }).click();
  await expect(page.getByRole('link', { name: url })).toHaveAttribute('href', url);
  await expectAccessible(page);

  await getButton(page, 'File handoff').click();
  await expect(page).toHaveURL(/review-the-manual/);
  expect(await workspace.watermark()).toBe(4);
});
