import { buildHandoff } from '#/testing/builders.ts';
import { acknowledge, expect, signIn, test } from '../support/browser/journey.ts';
import {
  getDetailPane,
  getRow,
  getRows,
  getToasts,
  pressKeys,
} from '../support/browser/list-page.ts';
import { createGate } from '../support/fault-proxy.ts';

const WRITES = [
  ['spec', 'v1'] as [string, string],
  ...['c', 'b', 'a'].map((id) => buildHandoff(id)),
];

test('a double click performs one action', async ({ page, createWorkspace }) => {
  const workspace = await createWorkspace(WRITES);
  await signIn(page, workspace);
  await pressKeys(page, 'j', 'c');
  await acknowledge(page);
  await getDetailPane(page).getByRole('button', { name: 'Close' }).dblclick();
  await expect(getToasts(page)).toContainText('Closed: Summary of b');
  await expect(getRows(page)).toHaveText([/Summary of c/]);
});

test('a manual retry does not turn an unknown outcome into "not saved"', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace(WRITES);
  await signIn(page, { ...workspace, url: faultProxy.url });
  let isOffline = false;
  faultProxy.failAll(({ path }) => {
    if (isOffline) return path.includes('/v1/') ? 'drop-before' : undefined;
    if (!path.includes('/commands/')) return undefined;
    isOffline = true;
    return 'drop-after';
  });
  // Without this, the pending long poll would deliver the event.
  await page.route('**/v1/events/**', (route) => route.abort());
  faultProxy.cutConnections();

  await pressKeys(page, 'j', 'w');
  await acknowledge(page);
  await expect(getToasts(page)).toContainText('Outcome unknown: Summary of a');
  await getToasts(page).getByRole('button', { name: 'Retry' }).click();

  faultProxy.failAll();
  await page.unrouteAll();
  await expect(getToasts(page)).toContainText('Closed: Summary of a');
  expect(await workspace.watermark()).toBe(WRITES.length + 1);
});

test('the page keeps working when a dialog’s chunk fails to load', async ({
  browser,
  createWorkspace,
}) => {
  // The `page` fixture fails a test that logs an error, so this test opens a separate page.
  const page = await browser.newPage();
  await page.route('**/assets/help-dialog-*', (route) => route.abort());
  await signIn(page, await createWorkspace(WRITES));
  await pressKeys(page, '?');
  await expect(getToasts(page)).toContainText('That could not be opened');
  await pressKeys(page, 'j');
  await expect(getDetailPane(page)).toContainText('Reason for a');
  await page.close();
});

test('a second optimistic update survives the event of the first', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([...WRITES, ['spec', 'v2']]);
  await signIn(page, { ...workspace, url: faultProxy.url });
  const [readGate, responseGate] = [createGate(), createGate()];
  void faultProxy.failNext(readGate, /records\/batch/);
  void faultProxy.failNext(responseGate);

  await pressKeys(page, 'j', 't');
  await page.getByRole('option', { name: /60 days/ }).click();
  await acknowledge(page);
  await pressKeys(page, 'p');
  readGate.open();
  await expect(getRow(page, 'a')).toHaveAttribute('data-revision', '2');
  expect(await getRow(page, 'a').textContent()).not.toContain('Evidence changed');
  responseGate.open();
  await expect(getToasts(page)).toContainText('Re-pinned');
});
