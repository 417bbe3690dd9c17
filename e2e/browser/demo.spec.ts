import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { getMimeType } from 'hono/utils/mime';
import { build } from 'vite';
import { listenOnLoopback } from '#/testing/loopback.ts';
import { acknowledge, expect, expectAccessible, test } from '../support/browser/journey.ts';

const BASE_PATH = '/try/desk/';
const VERIFY_PATH = 'verify?manifest=manifest:database-upgrade:restore-drill@1';

let outputDirectory: string;
let host: Awaited<ReturnType<typeof listenOnLoopback>>;

// These tests run in one worker, so that the demo is built once.
test.describe.configure({ mode: 'default' });

test.beforeAll(async () => {
  outputDirectory = mkdtempSync(join(tmpdir(), 'handoff-desk-demo-'));
  const environments = { client: { build: { outDir: outputDirectory, emptyOutDir: true } } };
  await build({ mode: 'demo', base: BASE_PATH, environments, logLevel: 'error' });

  // Like a static host, this serves files, and 404.html for any other path.
  host = await listenOnLoopback((request, response) => {
    const requestedPath = join(
      outputDirectory,
      new URL(request.url!, host.url).pathname.slice(BASE_PATH.length) || 'index.html',
    );
    const isFound = statSync(requestedPath, { throwIfNoEntry: false })?.isFile();
    const file = isFound ? requestedPath : join(outputDirectory, '404.html');
    response.writeHead(isFound ? 200 : 404, { 'content-type': getMimeType(file) });
    response.end(readFileSync(file));
  });
});

test.afterAll(async () => {
  await host.stop();
  rmSync(outputDirectory, { recursive: true });
});

const getButton = (page: Page, name: string | RegExp) => page.getByRole('button', { name });
const getSavedManifests = (page: Page) => page.getByLabel('Saved manifest').locator('option');

async function openDemo(page: Page, path: string) {
  await page.goto(host.url + BASE_PATH + path);
  await expect(page.locator('[data-loaded=true]')).toBeAttached();
}

async function toggleFault(page: Page, name: string) {
  await getButton(page, /^Faults/).click();
  await page.getByRole('checkbox', { name }).click();
  await page.keyboard.press('Escape');
}

test('a deep link signs in automatically and verifies the sample manifest', async ({ page }) => {
  await openDemo(page, VERIFY_PATH);
  await expect(page).toHaveURL(host.url + BASE_PATH + VERIFY_PATH);
  await page.locator('[webkitdirectory]').setInputFiles('src/mocks/sample/restore-drill');
  await page.getByLabel('Current revision').fill('9f2c1ab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('3 files match');

  await getButton(page, 'Faults').click();
  await expectAccessible(page);
});

test('a write survives a lost response and a reload, reaches another tab, and is removed by a reset', async ({
  page,
  context,
}) => {
  await openDemo(page, 'verify?mode=create');
  const other = await context.newPage();
  await openDemo(other, 'verify');

  await page.bringToFront();
  await page.locator('[webkitdirectory]').setInputFiles('src/mocks/sample/restore-drill');
  for (const label of ['Revision', 'Project', 'Manifest name']) {
    await page.getByLabel(label, { exact: true }).fill('mine');
  }
  await toggleFault(page, 'Lost response');
  await expect(getButton(page, /^Faults/)).toContainText('1 on');
  await getButton(page, 'Save manifest').click();
  await acknowledge(page);
  await expect(page).toHaveURL(/mine:mine@1$/);
  await expect(getButton(page, /^Faults/)).toHaveText('Faults');

  await expect(getSavedManifests(other)).toHaveCount(3);
  await other.close();
  await page.reload();
  await expect(getSavedManifests(page)).toHaveCount(3);

  await getButton(page, 'Faults').click();
  await getButton(page, 'Reset demo').click();
  await expect(page).toHaveURL(host.url + BASE_PATH);
  await openDemo(page, 'verify');
  await expect(getSavedManifests(page)).toHaveCount(2);
});

test('a revoked key signs out, and the draft is there after signing in again', async ({ page }) => {
  await openDemo(page, 'verify?mode=create');
  await page.getByText('Brief (optional)').click();
  await page.getByLabel('Goal').fill('Half a thought');
  await toggleFault(page, 'Revoked key');
  await getButton(page, 'Sign in as mira').click();
  await expect(page.getByLabel('Goal')).toHaveValue('Half a thought');
});

test('the mock service resumes after the browser stops its service worker', async ({
  page,
  context,
}) => {
  await openDemo(page, 'verify');
  const browser = await context.newCDPSession(page);
  await browser.send('ServiceWorker.enable');
  await browser.send('ServiceWorker.stopAllWorkers');
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  // With no key, the mock service returns 401, whereas the static host would return 404.
  await expect
    .poll(() => page.evaluate(async () => (await fetch('v1/workspace/')).status))
    .toBe(401);
});

test('only the demo build contains MSW', () => {
  const containsMock = (directory: string) =>
    existsSync(join(directory, 'mockServiceWorker.js')) ||
    readdirSync(join(directory, 'assets')).some((name) =>
      readFileSync(join(directory, 'assets', name)).includes('[MSW]'),
    );
  expect([containsMock(outputDirectory), containsMock('dist/dashboard')]).toEqual([true, false]);
});
