import { buildHandoff } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import {
  fillFields,
  fillNewHandoff,
  getButton,
  getField,
  getNotice,
  readLocalStorage,
  watchForText,
} from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { getToasts } from '../support/browser/list-page.ts';
import { createGate, type Fault, type FaultProxy } from '../support/fault-proxy.ts';

const COMMAND_PATH = /\/v1\/commands\//;
const failCommands = (proxy: FaultProxy, fault: Fault) =>
  proxy.failAll(({ path }) => (COMMAND_PATH.test(path) ? fault : undefined));
const getSentCommands = ({ requests }: FaultProxy) =>
  requests.filter(({ path }) => COMMAND_PATH.test(path)).map(({ body }) => JSON.parse(body));

test('a request dropped before the commit is retried unchanged after a reload', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'One']]);
  const wasNotSavedShown = await watchForText(page, 'Not saved');
  await signIn(page, { ...workspace, url: faultProxy.url }, '/new?project=launch');
  await fillNewHandoff(page);
  failCommands(faultProxy, 'drop-before');
  await getButton(page, 'File handoff').click();
  await acknowledge(page);
  await expect(getNotice(page, 'Outcome unknown')).toBeVisible();
  await expect(getField(page, 'Reason')).not.toBeEditable();
  await expectAccessible(page);

  await workspace.write(['spec', 'Two']);
  await signIn(page, { ...workspace, url: faultProxy.url }, '/new');
  await page.getByRole('button', { name: /Book the hall.*Pending/ }).click();
  await expect(getNotice(page, 'Outcome unknown')).toBeVisible();
  expect(await workspace.watermark()).toBe(2);

  faultProxy.failAll();
  await expect(page).toHaveURL(/\/handoffs\/launch\/book-the-hall$/);
  const [first, ...retries] = getSentCommands(faultProxy);
  expect(new Set(retries.map((retry) => JSON.stringify(retry)))).toEqual(
    new Set([JSON.stringify(first)]),
  );
  expect(await workspace.watermark()).toBe(3);
  expect((await workspace.readHandoff('book-the-hall')).evidence).toEqual([
    { key: 'spec', revision: 1 },
  ]);
  expect(await readLocalStorage(page)).not.toContain('Book the hall');
  expect(wasNotSavedShown()).toBe(false);
});

test('a form stays open while the outcome is unknown, and closes after reconnecting', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'One']]);
  const wasNotSavedShown = await watchForText(page, 'Not saved');
  await signIn(page, { ...workspace, url: faultProxy.url }, '/new');
  await fillNewHandoff(page);
  await getField(page, 'Reason').focus();
  faultProxy.failAll(({ path }) => (/commands|events/.test(path) ? 'drop-after' : undefined));
  faultProxy.cutConnections();
  await page.keyboard.press('Control+Enter');
  await acknowledge(page);

  await expect(getNotice(page, 'Outcome unknown')).toBeVisible();
  await expect(page.getByText(/offline/i).first()).toBeVisible();
  await expect(getField(page, 'Reason')).toBeFocused();
  await expect(getField(page, 'Reason')).toHaveValue('It seats everyone.');

  faultProxy.failAll();
  await expect(page).toHaveURL(/\/book-the-hall$/);
  expect(await workspace.watermark()).toBe(2);
  expect(wasNotSavedShown()).toBe(false);
});

test('a reload before the response resolves as saved, even if the evidence changed since', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'One'], buildHandoff('hall')]);
  const wasNotSavedShown = await watchForText(page, 'Not saved');
  await signIn(page, { ...workspace, url: faultProxy.url }, '/handoffs/launch/hall/edit');
  await fillFields(page, { Reason: 'A better reason' });
  void faultProxy.failNext({ until: new Promise(() => {}) });
  await getButton(page, 'Save changes').click();
  await acknowledge(page);
  await expect.poll(workspace.watermark).toBe(3);
  await workspace.write(['spec', 'Two']);

  await page.reload();
  await expect(getToasts(page)).toContainText('Changes saved');
  expect(await readLocalStorage(page)).not.toContain('A better reason');
  expect(await workspace.watermark()).toBe(4);
  expect(wasNotSavedShown()).toBe(false);
});

test('a double click sends one write, and navigating away leaves no draft', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'One']]);
  await signIn(page, { ...workspace, url: faultProxy.url }, '/new');
  await fillNewHandoff(page);
  faultProxy.failAll(({ path }) => (path.includes('batch') ? '503' : undefined));
  await getButton(page, 'File handoff').click();
  await acknowledge(page);
  await expect(getNotice(page, 'Waiting to send')).toBeVisible();
  await getButton(page, 'Keep editing').click();
  faultProxy.failAll();
  await expect(getField(page, 'Reason')).toBeEditable();
  expect(getSentCommands(faultProxy)).toEqual([]);

  const responseGate = createGate();
  const sent = faultProxy.failNext(responseGate);
  await getButton(page, 'File handoff').dblclick();
  await page.keyboard.press('Control+Enter');
  await sent;
  await page.getByRole('link', { name: 'Activity' }).click();
  responseGate.open();
  await expect(getToasts(page)).toContainText('Handoff filed');
  await expect(page).toHaveURL(/\/activity$/);
  expect(getSentCommands(faultProxy)).toHaveLength(1);
  expect(await readLocalStorage(page)).not.toContain('Book the hall');
});

test('a retry preserves a stored credential without writing it to localStorage', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const secret = buildFakeCredential();
  const stored = { ...buildHandoff('hall'), deploy: { token: secret } };
  const workspace = await createWorkspace([
    ['spec', 'One'],
    ['handoff:launch:hall', stored],
  ]);
  await signIn(page, { ...workspace, url: faultProxy.url }, '/handoffs/launch/hall/edit');
  await fillFields(page, { Reason: 'A better reason' });
  failCommands(faultProxy, '503');
  await getButton(page, 'Save changes').click();
  await acknowledge(page);
  await expect(getNotice(page, 'Outcome unknown')).toBeVisible();
  expect(await readLocalStorage(page)).not.toContain(secret);

  await page.reload();
  await expect(getNotice(page, 'Outcome unknown')).toBeVisible();
  faultProxy.failAll();
  await expect(page).toHaveURL(/\/hall$/);
  const [first, ...retries] = getSentCommands(faultProxy);
  expect(new Set(retries.map((retry) => JSON.stringify(retry)))).toEqual(
    new Set([JSON.stringify(first)]),
  );
  expect(await workspace.readHandoff('hall')).toMatchObject({ deploy: { token: secret } });
});

test('a rejection is reported after the form was closed', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([['spec', 'One']]);
  await signIn(page, { ...workspace, url: faultProxy.url }, '/new');
  await fillNewHandoff(page);
  await workspace.write(['spec', 'Two']);
  const responseGate = createGate();
  const readSent = faultProxy.failNext(responseGate, /batch/);
  await getButton(page, 'File handoff').click();
  await acknowledge(page);
  await readSent;
  await getButton(page, 'Finish later').click();
  await expect(getField(page, 'Summary')).toBeHidden();
  responseGate.open();
  await expect(getToasts(page)).toContainText(/Not saved.*spec is pinned at revision 1/);
  expect(await readLocalStorage(page)).toContain('Book the hall');
});
