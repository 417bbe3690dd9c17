import { cp, rm } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { buildHandoff, buildJournal, createTestApi, getDateInDays } from '#/testing/builders.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { getDetailPane, getRow, getRows, pressKeys } from '../support/browser/list-page.ts';
import { createGate } from '../support/fault-proxy.ts';
import { startServer } from '../support/server.ts';

const setHidden = (page: Page, hidden: boolean) =>
  page.evaluate((value) => {
    Object.defineProperty(document, 'hidden', { value, configurable: true });
    document.dispatchEvent(new Event('visibilitychange'));
  }, hidden);

test('remote writes preserve selection, focus and scroll in a virtualized list', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'v1'],
    ...Array.from({ length: 3000 }, (_, n) => buildHandoff(`h${n}`)),
  ]);
  await signIn(page, workspace, '/handoffs/launch/h1500');
  await pressKeys(page, 'j');
  const selected = getRow(page, 'h1499');
  await expect(selected).toBeInViewport();
  const box = await selected.boundingBox();

  await workspace.write(buildHandoff('new'));
  await workspace.write(buildHandoff('h1499', { summary: 'Revised while open' }));
  await expect(page.locator('[data-count]')).toHaveText('3,001');
  await expect(selected).toContainText('Revised while open');
  await expect(selected).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('listbox', { name: 'Handoffs' })).toBeFocused();
  expect(await selected.boundingBox()).toEqual(box);
  expect(await getRows(page).count()).toBeLessThan(30);
  await pressKeys(page, 'j');
  await expect(getRow(page, 'h1498')).toHaveAttribute('aria-selected', 'true');
});

test('a dropped connection shows Offline, then resyncs and keeps focus and text', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'v1'], buildHandoff('plan')]);
  await signIn(page, { ...workspace, url: faultProxy.url });
  await pressKeys(page, 'j', 's');
  await page.keyboard.type('Half a thought');

  faultProxy.failAll(({ path }) => (path.includes('/v1/') ? 'drop-before' : undefined));
  faultProxy.cutConnections();
  await expect(page.getByText('Offline.')).toBeVisible();
  await workspace.write(buildHandoff('missed'));
  faultProxy.failAll();

  await expect(getRow(page, 'missed')).toBeVisible();
  await expect(page.getByText('Offline.')).toBeHidden();
  await expect(page.getByRole('textbox')).toBeFocused();
  await expect(page.getByRole('textbox')).toHaveValue('Half a thought');
});

test('a pending request, a 503 and a 401 are not shown as an empty inbox', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace();
  const responseGate = createGate();
  let status = 503;
  await page.route('**/v1/records/?*', (route) =>
    responseGate.until.then(() => route.fulfill({ status })),
  );
  await page.goto(`${workspace.url}/#key=${workspace.key}`);
  const empty = page.getByText(/No handoffs yet|Nothing waits/);

  await expect(page.getByText('Loading handoffs…')).toBeVisible();
  await expect(empty).toBeHidden();
  responseGate.open();
  await expect(page.getByRole('alert')).toContainText('Could not load the handoffs');
  await expect(empty).toBeHidden();
  await expectAccessible(page);
  status = 401;
  await expect(page.getByRole('alert')).toContainText('That key is unknown or was revoked');
  await expectAccessible(page);
});

test('a delayed response with an older revision does not overwrite a newer one', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const newer = Array.from({ length: 60 }, (_, n) => buildHandoff(`h${n}`));
  const workspace = await createWorkspace([['spec', 'v1'], buildHandoff('plan'), ...newer]);
  const pageGate = createGate();
  const pageRequested = faultProxy.failNext(pageGate, /records\/\?prefix=.*before=/);
  await page.goto(`${faultProxy.url}/handoffs/launch/plan#key=${workspace.key}`);
  await pageRequested;
  await expect(page.locator('[data-count]')).toHaveText('50 so far');

  await workspace.write(buildHandoff('plan', { summary: 'Second revision' }));
  await expect(getDetailPane(page).getByRole('heading', { level: 2 })).toHaveText(
    'Second revision',
  );
  pageGate.open();
  await expect(page.locator('[data-count]')).toHaveText('61');
  await expect(getDetailPane(page).getByRole('heading', { level: 2 })).toHaveText(
    'Second revision',
  );
});

test('after a clock jump, a handoff expires and a stalled long poll is replaced', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'v1'],
    buildHandoff('plan', { expires_at: getDateInDays(1) }),
  ]);
  await page.clock.install();
  // This long poll never completes, like one whose connection was lost without a reset.
  const deadConnection = faultProxy.failNext({ until: new Promise(() => {}) }, /wait=/);
  await signIn(page, { ...workspace, url: faultProxy.url });
  await deadConnection;
  await expect(getRow(page, 'plan')).toContainText('Expiring soon');
  await workspace.write(buildHandoff('overnight'));

  await page.clock.fastForward('25:00:00');
  await expect(getRow(page, 'plan')).toContainText('Expired');
  await expect(getRow(page, 'overnight')).toBeVisible();
});

test('viewing screens writes nothing, and an idle minute makes at most 4 requests', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'v1'], buildHandoff('plan'), ['spec', 'v2']]);
  await page.clock.install();
  await signIn(page, { ...workspace, url: faultProxy.url });
  const plan = '/handoffs/launch/plan';
  const context = '/context?project=launch&record=handoff:launch:plan@1';
  for (const path of [
    plan,
    `${plan}/edit`,
    `${plan}/correct`,
    '/new',
    context,
    '/sources/spec',
    '/verify',
    '/activity',
    '/settings',
  ]) {
    await page.goto(faultProxy.url + path);
    await expect(page.locator('[data-loaded=true] h1').first()).toBeVisible();
  }
  expect(await workspace.watermark()).toBe(3);

  await signIn(page, { ...workspace, url: faultProxy.url });
  const countApiRequests = () =>
    faultProxy.requests.filter(({ path }) => path.includes('/v1/')).length;
  const before = countApiRequests();
  expect(before).toBeGreaterThan(0);
  await page.clock.runFor('01:00');
  expect(countApiRequests() - before).toBeLessThanOrEqual(4);
});

test('hidden tabs release their connections, and resync when shown', async ({
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([['spec', 'v1'], buildHandoff('plan')]);
  // Chromium allows 6 connections per host, so 8 open long polls would block every other request.
  const tabs: Page[] = [];
  for (let n = 0; n < 8; n++) {
    if (n > 0) await setHidden(tabs.at(-1)!, true);
    tabs.push(await context.newPage());
    await signIn(tabs.at(-1)!, workspace);
  }
  const [first, last] = [tabs[0]!, tabs.at(-1)!];
  await pressKeys(last, 'j', 'w');
  await acknowledge(last);
  await expect.poll(workspace.watermark).toBe(3);
  await expect(getRow(first, 'plan')).toBeVisible();
  await setHidden(first, false);
  await expect(first.getByText('Nothing waits for review')).toBeVisible();
});

test('the page reloads its data after the server is restored from a backup', async ({
  page,
}, testInfo) => {
  const [dataDir, backup] = [testInfo.outputPath('data'), testInfo.outputPath('backup')];
  const server = await startServer({ dataDir });
  try {
    const workspace = await server.createWorkspace({
      journal: buildJournal([['spec', 'v1'], buildHandoff('kept')]),
    });
    await server.kill('SIGTERM');
    await cp(dataDir, backup, { recursive: true });
    await server.restart();
    await signIn(page, workspace);
    await createTestApi(workspace.client).write(buildHandoff('lost'));
    await createTestApi(workspace.client).write(['spec', 'A lost revision']);
    await expect(getRows(page)).toHaveCount(2);
    await getRow(page, 'kept').click();
    await expect(getDetailPane(page)).toContainText('A lost revision');

    await setHidden(page, true);
    await server.kill('SIGTERM');
    await rm(dataDir, { recursive: true });
    await cp(backup, dataDir, { recursive: true });
    await server.restart();
    // These writes reuse the lost sequences, so the watermark alone cannot reveal the restore.
    await createTestApi(workspace.client).write(buildHandoff('after'));
    await createTestApi(workspace.client).write(['spec', 'Its replacement']);
    await setHidden(page, false);
    await expect(getRows(page)).toHaveText([/Summary of after/, /Summary of kept/]);
    await expect(getDetailPane(page)).toContainText('Its replacement');
  } finally {
    await server.stop();
  }
});

test('a long Retry-After is honoured', async ({ page, createWorkspace }) => {
  const workspace = await createWorkspace([buildHandoff('plan')]);
  await page.clock.install();
  let requests = 0;
  await page.route('**/v1/records/?*', (route) =>
    ++requests === 1
      ? route.fulfill({ status: 429, headers: { 'retry-after': '600' } })
      : route.continue(),
  );
  await page.goto(`${workspace.url}/#key=${workspace.key}`);
  await expect(page.getByRole('alert')).toContainText('limiting requests');
  await page.clock.runFor('05:00');
  expect(requests).toBe(1);
  await page.clock.runFor('05:00');
  await expect(getRow(page, 'plan')).toBeVisible();
});
