import type { Page } from '@playwright/test';
import { openWorkspace } from '#/core/api/workspace.ts';
import { assembleContext } from '#/core/context/assemble-context.ts';
import { buildHandoff, type Write } from '#/testing/builders.ts';
import {
  fillFields,
  fillNewHandoff,
  getButton,
  getField,
  getNotice,
} from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { getDetailPane, getRows, getToasts, pressKeys } from '../support/browser/list-page.ts';
import { createGate, type FaultProxy } from '../support/fault-proxy.ts';

const SPEC: Write = ['spec', 'v1'];
const getOutboxStatus = (page: Page) => page.getByRole('button', { name: /^\d+ writes? / });
const getRequestIds = ({ requests }: FaultProxy): string[] =>
  requests
    .filter(({ path }) => path.includes('/commands/'))
    .map(({ body }) => JSON.parse(body).request_id);

test('a second reviewer cannot overturn a decision that they have not read', async ({
  page,
  browser,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([SPEC, buildHandoff('plan')]);
  const first = await browser.newPage();
  await signIn(first, { ...workspace, key: await workspace.createKey('mira', 'write') });
  await signIn(page, workspace);
  await pressKeys(page, 'j');
  await pressKeys(first, 'j', 'w');
  await acknowledge(first);

  // The key is pressed just after the live update arrives, which is the case that used to succeed.
  await expect(getRows(page)).toHaveCount(0);
  await pressKeys(page, 'c');
  await expect(getNotice(page, 'mira changed this handoff')).toContainText(
    'Ready for review → Closed',
  );
  await expect(getToasts(page)).toContainText('Read the change first.');
  await expect(getButton(page, 'Continue')).toBeDisabled();
  await expectAccessible(page);
  expect(await workspace.watermark()).toBe(3);

  await pressKeys(page, 'y', 'c');
  await acknowledge(page);
  await expect(getToasts(page)).toContainText('Continued');
  expect(await workspace.watermark()).toBe(4);
  await first.close();
});

test('two tabs that file one draft write one event, and the second links to it', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([SPEC]);
  await signIn(page, workspace, '/new');
  await fillNewHandoff(page);
  const other = await context.newPage();
  await signIn(other, workspace, '/new');
  await getButton(other, 'File handoff').click();
  await acknowledge(other);
  await expect(other).toHaveURL(/\/book-the-hall$/);

  const link = getNotice(page, 'saved in another tab').getByRole('link');
  await expect(link).toHaveAttribute('href', '/handoffs/launch/book-the-hall');
  await expectAccessible(page);
  await getButton(page, 'File handoff').click();
  await expect(page).toHaveURL(/\/book-the-hall$/);
  await getButton(page, 'New handoff').click();
  await expect(getField(page, 'Summary')).toHaveValue('');
  await expect(page.getByRole('region', { name: 'Unfinished drafts' })).toBeHidden();
  expect(await workspace.watermark()).toBe(2);
});

test('a fork of a filed draft keeps its text, and asks before it is filed too', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([SPEC]);
  await signIn(page, workspace, '/new');
  await fillNewHandoff(page);
  const other = await context.newPage();
  await signIn(other, workspace, '/new');
  await fillFields(other, { Reason: 'It seats all 200 guests.' });
  await getButton(other, 'File handoff').click();
  await acknowledge(other);

  await expect(getNotice(page, 'saved in another tab')).toContainText('The text here differs');
  await expect(getField(page, 'Reason')).toHaveValue('It seats everyone.');
  await getButton(page, 'File handoff').click();
  await expect(page.getByRole('dialog', { name: 'Save this draft a second time?' })).toBeVisible();
  expect(await workspace.watermark()).toBe(2);
});

test('a reload in the middle of closing 200 completes with one event each', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([
    SPEC,
    ...Array.from({ length: 200 }, (_, n) => buildHandoff(`h${n}`)),
  ]);
  await signIn(page, { ...workspace, url: faultProxy.url });
  const responses = createGate();
  faultProxy.failAll(({ path }) =>
    path.includes('/commands/') && getRequestIds(faultProxy).length > 20 ? responses : undefined,
  );
  await pressKeys(page, 'Shift+X', 'w');
  await acknowledge(page);
  await expect.poll(workspace.watermark).toBe(201 + 24);
  await expect(getOutboxStatus(page)).toHaveText('180 writes pending');

  await page.reload();
  await expect(getOutboxStatus(page)).toBeVisible();
  await expect(page.getByText('Nothing waits for review')).toBeVisible();
  responses.open();
  await expect(getToasts(page)).toContainText('Closed: 200 handoffs');
  await expect(getOutboxStatus(page)).toBeHidden();
  expect(await workspace.watermark()).toBe(401);
  expect(getRequestIds(faultProxy)).toHaveLength(200);
});

test('another tab sends the writes of a tab that closed during an outage', async ({
  page,
  context,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([SPEC, buildHandoff('b'), buildHandoff('a')]);
  const closing = await context.newPage();
  for (const tab of [page, closing]) await signIn(tab, { ...workspace, url: faultProxy.url });
  faultProxy.failAll(({ path }) => (path.includes('/v1/') ? '503' : undefined));
  await pressKeys(closing, 'j', 'w');
  await acknowledge(closing);
  await expect(getToasts(closing)).toContainText('Waiting to send: Summary of a');
  await closing.close();

  await expect(getRows(page)).toHaveText([/Summary of b/]);
  await getOutboxStatus(page).click();
  await expect(page.getByRole('dialog').getByRole('listitem')).toHaveText([/of a.*Close.*Pending/]);
  await expectAccessible(page);
  faultProxy.failAll();
  await expect(page.getByText('No write is pending.')).toBeVisible();
  expect((await workspace.readHandoff('a')).status).toBe('closed');
  expect(getRequestIds(faultProxy)).toHaveLength(1);
});

test('send back, fix and resubmit ends in a context without the note', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([SPEC, buildHandoff('plan')]);
  await signIn(page, workspace);
  await pressKeys(page, 'j', 's');
  await page.getByRole('textbox').fill('Add numbers.\n\nAnd a source.');
  await pressKeys(page, 'Control+Enter');
  await acknowledge(page);
  await expect(getToasts(page)).toContainText('Sent back');

  await page.goto(`${workspace.url}/handoffs/launch/plan/edit`);
  await expect(getField(page, 'Next step')).toHaveValue(/^Sent back by reviewer: Add numbers/);
  await fillFields(page, { Reason: 'It seats 200.' });
  await getButton(page, 'Save changes').click();
  await getToasts(page).getByRole('button', { name: 'Mark ready' }).click();
  await expect(getToasts(page)).toContainText('Marked ready');
  await expect(getDetailPane(page).getByRole('alert')).toBeHidden();

  const { context } = await assembleContext(await openWorkspace(workspace.client), {
    project: 'launch',
    records: [{ key: 'handoff:launch:plan', revision: 4 }],
    scope_confirmation: 'whole_workspace',
  });
  expect(context.handoffs).toMatchObject([
    { reason: 'It seats 200.', next_step: 'Next step of plan' },
  ]);
  expect(await workspace.watermark()).toBe(5);
});
