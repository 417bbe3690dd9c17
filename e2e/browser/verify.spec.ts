import { readFileSync, rmSync, truncateSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Locator, Page } from '@playwright/test';
import { buildHandoff } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { buildManifest, WORK, writeFiles } from '#/testing/manifest-directory.ts';
import { getButton } from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';

const KEY = 'manifest:ops:restore';
const TO_DO = { id: 'check', status: 'todo', evidence: [] };
const VERIFY_PATH = `/verify?manifest=${KEY}@1`;

const createWorkDirectory = (files: Record<string, string> = WORK) =>
  writeFiles(test.info().outputPath('work'), files);
const openBrief = (page: Page) => page.getByText('Brief (optional)').click();
const getResults = (page: Page) =>
  page.getByRole('list', { name: 'Results' }).getByRole('listitem');
const getDropZone = (page: Page) => page.getByRole('group', { name: /^Drop (your|the)/ });

async function selectFiles(page: Page, picker: string, paths: string | string[]) {
  const chooser = page.waitForEvent('filechooser');
  await getButton(page, picker).press('Enter');
  await (await chooser).setFiles(paths);
}

/** Simulates a drop from the file manager. A page script cannot do this for a directory. */
async function dropFiles(target: Locator, ...files: string[]) {
  await target.scrollIntoViewIfNeeded();
  const { x, y } = (await target.boundingBox())!;
  const browser = await target.page().context().newCDPSession(target.page());
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    const data = { items: [], files, dragOperationsMask: 1 };
    await browser.send('Input.dispatchDragEvent', { type, x: x + 20, y: y + 20, data });
  }
}

async function verifyRevision(page: Page, revision: string) {
  await page.getByLabel('Current revision').fill(revision);
  await page.keyboard.press('Enter');
}

test('a dropped copy is checked file by file, and nothing leaves the browser', async ({
  page,
  createWorkspace,
}) => {
  await signIn(page, await createWorkspace([[KEY, buildManifest()]]), '/verify');
  const sent: string[] = [];
  page.on('request', (request) => sent.push(request.postData() ?? ''));
  await page.getByLabel('Saved manifest').selectOption(KEY);
  await expect(page.getByText('Completion criteria, Observed results')).toBeVisible();

  const directory = createWorkDirectory();
  await dropFiles(getDropZone(page), directory);
  await getButton(page, 'Verify').click();
  await expect(page.getByLabel('Current revision')).toBeFocused();
  await expect(page.getByLabel('Current revision')).toBeEmpty();

  await verifyRevision(page, '7');
  await expect(page.getByRole('alert')).toContainText(/3 files match.*Still to do: announce/);

  writeFiles(directory, { 'reports/restore.md': 'Restored in 39 minutes.\n' });
  rmSync(join(directory, 'Makefile'));
  await verifyRevision(page, '8');
  await expect(getResults(page)).toHaveText([
    /restore.mdChanged/,
    /MakefileMissing/,
    /報告.csvMatching/,
  ]);
  await expect(page.getByRole('alert')).toContainText(
    /revision is 8.*does not match: restore-test/,
  );
  await expectAccessible(page);

  writeFiles(directory, WORK);
  await verifyRevision(page, '7');
  await expect(page.getByRole('alert')).toContainText('3 files match');
  expect(sent.join()).not.toContain('Restored in');
});

test('a restored file is not reported missing, and uncovered paths are listed', async ({
  page,
  createWorkspace,
}) => {
  const directory = createWorkDirectory({ ...WORK, 'bin/deploy': '' });
  rmSync(join(directory, 'Makefile'));
  await signIn(page, await createWorkspace([[KEY, buildManifest()]]), VERIFY_PATH);
  await selectFiles(page, 'Choose folder', directory);
  await verifyRevision(page, '7');
  await expect(getResults(page).first()).toHaveText('MakefileMissing');

  writeFiles(directory, { Makefile: WORK.Makefile });
  await getButton(page, 'Verify').click();
  await expect(page.getByRole('alert')).toContainText('Choose the directory again');
  await expect(getResults(page)).toHaveCount(0);

  await selectFiles(page, 'Choose folder', directory);
  await getButton(page, 'Verify').click();
  await expect(page.getByRole('alert')).toContainText('3 files match');
  await expect(page.getByRole('list', { name: 'Not covered' })).toContainText('bin/deploy');
  await expectAccessible(page);
});

test('a UTF-16 manifest with CRLF is verified against individual files', async ({
  page,
  createWorkspace,
}) => {
  const text = `\ufeff${JSON.stringify(buildManifest(), null, 2).replaceAll('\n', '\r\n')}`;
  const directory = writeFiles(createWorkDirectory(), {
    'good.json': Buffer.from(text, 'utf16le'),
    'broken.json': '{\n"files": {},\n}',
  });
  await signIn(page, await createWorkspace(), '/verify');

  await selectFiles(page, 'Choose manifest', join(directory, 'broken.json'));
  await expect(page.getByRole('alert')).toContainText('broken.json is not valid JSON at line 3');
  await selectFiles(page, 'Choose manifest', join(directory, 'good.json'));
  await selectFiles(
    page,
    'Choose files',
    Object.keys(WORK).map((path) => join(directory, path)),
  );
  await verifyRevision(page, '7');
  await expect(page.getByRole('alert')).toContainText('3 files match');

  // Selecting another manifest clears the previous result.
  writeFiles(directory, { 'other.json': JSON.stringify(buildManifest({ 'a.md': '' })) });
  await selectFiles(page, 'Choose manifest', join(directory, 'other.json'));
  await expect(page.getByRole('alert')).toBeHidden();
});

for (const [change, before, after] of [
  ['rewritten at the same size', 'old', 'new'],
  ['emptied', 'old', ''],
  ['no longer empty', '', 'new'],
  ['deleted', 'old', undefined],
  ['empty and deleted', '', undefined],
]) {
  test(`a selected file that is ${change} stops matching`, async ({ page, createWorkspace }) => {
    const files = { 'a.txt': 'same', 'b.txt': before! };
    const directory = createWorkDirectory(files);
    // Chromium detects changes by modification time, which may not advance within one test.
    utimesSync(join(directory, 'b.txt'), 0, 1e9);
    await signIn(
      page,
      await createWorkspace([[KEY, { ...buildManifest(files), items: [TO_DO] }]]),
      VERIFY_PATH,
    );
    await selectFiles(page, 'Choose folder', directory);
    await verifyRevision(page, '7');
    await expect(page.getByRole('alert')).toContainText('2 files match');

    if (after === undefined) rmSync(join(directory, 'b.txt'));
    else writeFiles(directory, { 'b.txt': after });
    await getButton(page, 'Verify').click();
    await expect(page.getByRole('alert')).toContainText('Could not read b.txt');
  });
}

/** Makes the worker ask for `/pause` once it has begun to read a file, and wait for the response. */
const PAUSE_WHILE_READING = `
  const { stream } = Blob.prototype;
  File.prototype.stream = function () {
    let paused;
    const transform = async (chunk, next) => {
      await (paused ??= fetch('/pause'));
      next.enqueue(chunk);
    };
    return stream.call(this).pipeThrough(new TransformStream({ transform }));
  };`;

test('a file that changes while being read does not match', async ({ page, createWorkspace }) => {
  const files = { 'large.txt': 'a'.repeat(8 * 2 ** 20) };
  const path = join(createWorkDirectory(files), 'large.txt');
  utimesSync(path, 0, 1e9);
  await page.route('**/hash.worker-*.js', async (route) => {
    const response = await route.fetch();
    await route.fulfill({ response, body: PAUSE_WHILE_READING + (await response.text()) });
  });
  await page.route('**/pause', (route) => {
    writeFileSync(path, 'b', { flag: 'r+' });
    return route.fulfill();
  });
  await signIn(
    page,
    await createWorkspace([[KEY, { ...buildManifest(files), items: [TO_DO] }]]),
    VERIFY_PATH,
  );
  await selectFiles(page, 'Choose folder', dirname(path));
  await verifyRevision(page, '7');
  await expect(page.getByRole('alert')).toContainText('Could not read large.txt');
});

test('a manifest built from a directory survives a reload and a lost response', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace();
  const directory = createWorkDirectory({
    ...WORK,
    '.gitignore': '.gitignore\nbuilt/',
    'built/a.js': '',
    '.env': '',
  });
  await signIn(page, { ...workspace, url: faultProxy.url }, '/verify?mode=create');

  await page.getByLabel('Revision', { exact: true }).fill('7');
  await openBrief(page);
  await page.getByLabel('Goal').fill(buildManifest().brief.goal);
  await page.getByLabel('Next action').fill(buildFakeCredential());
  await page.getByLabel('Project', { exact: true }).fill('ops');
  await page.getByLabel('Manifest name').fill('restore');
  for (const id of ['restore-test', 'announce']) {
    await getButton(page, 'Add item').press('Enter');
    await page.keyboard.type(id);
  }
  const item = page.getByRole('group', { name: 'Item 1' });
  await item.getByRole('radio', { name: 'Done' }).check();

  await page.reload();
  await expect(page.getByLabel('Next action')).toHaveValue('[masked GitHub token]');
  await page.getByLabel('Next action').clear();
  await selectFiles(page, 'Choose folder', directory);
  await page.getByText('3 skipped').click();
  await expect(page.getByRole('list', { name: '3 skipped' })).toContainText(
    'built/Git ignores it.',
  );

  await getButton(page, 'Save manifest').click();
  await expect(item.getByRole('alert')).toContainText('needs evidence');
  await expect(item.getByLabel('Add evidence')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.type('restore.m\n');

  const expected = { ...buildManifest(), expected_revision: '7' };
  const download = page.waitForEvent('download');
  await getButton(page, 'Download').click();
  expect(JSON.parse(readFileSync(await (await download).path(), 'utf8'))).toEqual(expected);

  // Chromium sends a request again by itself when a kept-alive connection is cut.
  faultProxy.failAll((request) => (request.path.includes('/commands/') ? 'drop-after' : undefined));
  await getButton(page, 'Save manifest').click();
  await acknowledge(page);
  await expect(page.getByText('Outcome unknown')).toBeVisible();
  // The page would retry automatically, so it is closed before the fault is removed.
  const form = page.url();
  await page.goto('about:blank');
  faultProxy.failAll();
  await page.goto(form);
  await expect(page).toHaveURL(faultProxy.url + VERIFY_PATH);
  expect(await workspace.read(KEY)).toMatchObject({ revision: 1, value: expected });
});

test('two tabs each keep their manifest draft, and a mask is saved only when confirmed', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace();
  await signIn(page, workspace, '/verify?mode=create');
  await page.getByLabel('Revision', { exact: true }).fill('7');
  await page.getByLabel('Project', { exact: true }).fill('ops');
  await page.getByLabel('Manifest name').fill('restore');
  await openBrief(page);
  await page.getByLabel('Goal').fill(`Use ${buildFakeCredential()}`);

  const other = await context.newPage();
  await signIn(other, workspace, '/verify?mode=create');
  await other.getByLabel('Goal').fill('Another goal');
  await expect(other.getByRole('region', { name: 'Unfinished drafts' })).toContainText('restore');
  await Promise.all([page.reload(), other.reload()]);
  await expect(other.getByLabel('Goal')).toHaveValue('Another goal');
  await expect(page.getByLabel('Goal')).toHaveValue('Use [masked GitHub token]');

  await dropFiles(getDropZone(page), createWorkDirectory());
  await expect(page.getByText(/^3 files\./)).toBeVisible();
  await getButton(page, 'Save manifest').click();
  await expect(page.getByRole('dialog', { name: 'Save the mask as text?' })).toContainText('Goal');
  expect(await workspace.watermark()).toBe(0);
});

test('replacing a saved manifest requires confirmation', async ({ page, createWorkspace }) => {
  const workspace = await createWorkspace([[KEY, buildManifest()]]);
  await signIn(page, workspace, '/verify?mode=create');
  await dropFiles(getDropZone(page), createWorkDirectory());
  await page.getByLabel('Revision', { exact: true }).fill('8');
  await page.getByLabel('Project', { exact: true }).fill('ops');
  await page.getByLabel('Manifest name').fill('restore');
  await getButton(page, 'Save manifest').click();
  await expect(page.getByRole('alert')).toContainText('A manifest has this name');

  await page.getByRole('checkbox', { name: 'Replace r1' }).check();
  await getButton(page, 'Save manifest').click();
  await acknowledge(page);
  await expect(page).toHaveURL(/@2$/);
  await page.goto(workspace.url + VERIFY_PATH);
  await expect(page.getByText('This manifest changed: r1 → r2')).toBeVisible();
});

test('a pinned manifest is verified from its handoff', async ({ page, createWorkspace }) => {
  const handoff = buildHandoff('drill', { evidence: [{ key: KEY, revision: 1 }] });
  await signIn(
    page,
    await createWorkspace([[KEY, buildManifest()], handoff]),
    '/handoffs/launch/drill',
  );
  await page.getByText(KEY).first().click();
  await getButton(page, 'Verify against my files').click();
  await selectFiles(page, 'Choose folder', createWorkDirectory());
  await verifyRevision(page, '7');
  await expect(getResults(page)).toHaveText([/Matching/, /Matching/, /Matching/]);
  await expectAccessible(page);
});

test('hashing a huge file shows progress, and can be cancelled', async ({
  page,
  createWorkspace,
}) => {
  const directory = createWorkDirectory({ 'huge.dat': '' });
  truncateSync(join(directory, 'huge.dat'), 20e9);
  await signIn(
    page,
    await createWorkspace([[KEY, buildManifest({ 'huge.dat': '' })]]),
    VERIFY_PATH,
  );
  await dropFiles(getDropZone(page), directory);
  await verifyRevision(page, '7');
  await expect(page.getByText(/^\d+ of 20,000 MB$/)).toBeVisible();

  await getButton(page, 'Cancel').press('Enter');
  await expect(page.getByText('Cancelled before every file was read.')).toBeVisible();
  await expect(getButton(page, 'Verify')).toBeFocused();
  await expect.poll(() => page.workers().length).toBe(0);
  rmSync(directory, { recursive: true });
});
