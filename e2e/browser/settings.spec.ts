import type { Page } from '@playwright/test';
import { buildHandoff } from '#/testing/builders.ts';
import { readPastedText } from '../support/browser/clipboard.ts';
import { getButton } from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { getToasts } from '../support/browser/list-page.ts';
import { toPlainHttpUrl } from '../support/chromium.ts';
import { connectMcp } from '../support/mcp-client.ts';
import { startServer } from '../support/server.ts';

async function createKey(page: Page, name: string) {
  await page.getByRole('textbox', { name: 'Name' }).fill(name);
  await page.keyboard.press('Enter');
  await acknowledge(page);
}

async function copyMcpConfiguration(page: Page) {
  const shown = await page.getByRole('group', { name: 'configuration' }).textContent();
  await getButton(page, 'Copy configuration').click();
  await expect(page.getByText('Copied', { exact: true })).toBeAttached();
  expect(await readPastedText(page)).toBe(shown);
  return JSON.parse(shown!).mcpServers['handoff-desk'];
}

test('an agent starts from exactly the configuration shown, under a base path', async ({
  page,
}) => {
  const server = await startServer({ args: ['--base-path', '/team/handoffs/'] });
  try {
    await signIn(page, server);
    await getButton(page, 'Connect an agent').click();
    await page.getByRole('textbox', { name: 'Name' }).fill('two words');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('no spaces');
    await expectAccessible(page);
    await createKey(page, 'builder');
    const configuration = await copyMcpConfiguration(page);
    await expectAccessible(page);

    const agent = await connectMcp(configuration);
    const write = { key: 'spec', value: 'Ship in May', expected_revision: 0, request_id: 'first' };
    expect((await agent.call('rsi_write_record', write).finally(agent.close)).isError).toBe(false);
    expect((await server.client('batch', { keys: ['spec'] })).records).toMatchObject([
      { actor: 'builder' },
    ]);

    await getButton(page, 'Done').click();
    await expect(page.getByRole('region', { name: 'Keys' })).toContainText('builder');
    await getButton(page, 'Connect an agent').click();
    await expect(page.getByRole('textbox', { name: 'Name' })).toBeEmpty();
    const pageState = await page.evaluate(() =>
      JSON.stringify([localStorage, sessionStorage, document.body.innerHTML]),
    );
    expect(pageState).not.toContain(configuration.env.RSI_DATABASE_KEY);
  } finally {
    await server.stop();
  }
});

test('on a non-loopback host, the configuration names the installed command', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace();
  const url = toPlainHttpUrl(workspace.url);
  await signIn(page, { ...workspace, url }, '/settings?open=connect');
  await createKey(page, 'builder');
  expect(await copyMcpConfiguration(page)).toMatchObject({
    command: 'handoff-desk',
    args: ['mcp'],
    env: { HANDOFF_DESK_URL: url },
  });
  await expect(page.getByRole('dialog')).toContainText('npm install --global');
});

test('a revoked key’s open tab loses its records at once and keeps its drafts', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'Ship in May'],
    buildHandoff('a', { project: 'confidential' }),
  ]);
  await signIn(page, workspace, '/settings');
  await expect(getButton(page, /^Revoke reviewer/)).toBeDisabled();
  await expectAccessible(page);
  await getButton(page, 'Invite').click();
  await createKey(page, 'guest');
  await expect(page.getByRole('dialog', { name: 'Invite guest' })).toContainText(
    'works only on this machine',
  );
  await expectAccessible(page);
  const link = await page.getByRole('group', { name: 'sign-in link' }).textContent();
  await getButton(page, 'Done').click();

  const guest = await context.newPage();
  await guest.goto(link!);
  await expect(guest.getByRole('link', { name: /confidential/ }).first()).toBeVisible();
  await guest.keyboard.press('n');
  await guest.getByRole('textbox', { name: 'Reason' }).fill('Not saved yet');

  await getButton(page, /^Revoke guest/).click();
  await expect(page.getByRole('dialog')).toContainText('not recalled');
  await getButton(page, 'Revoke key').click();
  await expect(getToasts(page)).toContainText('Revoked guest’s key');
  await expect(guest.getByRole('alert')).toContainText('revoked');
  expect(await guest.content()).not.toContain('confidential');

  await guest.getByLabel('Key', { exact: true }).fill(await workspace.createKey('guest', 'write'));
  await guest.keyboard.press('Enter');
  await expect(guest.getByRole('textbox', { name: 'Reason' })).toHaveValue('Not saved yet');
});

test('a new key stays visible until Done', async ({ page, createWorkspace }) => {
  await signIn(page, await createWorkspace());
  await page.getByRole('link', { name: 'Settings' }).click();
  await getButton(page, 'Invite').dblclick();
  await createKey(page, 'guest');
  const dialog = page.getByRole('dialog', { name: 'Invite guest' });
  await expect(getButton(page, 'Copy sign-in link')).toBeFocused();

  // Sends only the second click of a double-click.
  await getButton(page, 'Done').hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.mouse.click(5, 5);
  await page.keyboard.press('Escape');
  await dialog.evaluate((element: HTMLDialogElement) => element.close());
  await page.goBack();
  await expect(dialog).toContainText('#key=hd_');
  await expect(getButton(page, 'Close dialog')).toBeHidden();

  await getButton(page, 'Done').click();
  await expect(page.getByRole('dialog')).toBeHidden();
});

test('a lost response to a key request is reported as an unknown outcome', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace();
  const listKeysByActor = async (actor: string) =>
    (await workspace.client('listKeys', {})).keys.filter((key) => key.actor === actor);
  await signIn(page, { ...workspace, url: faultProxy.url }, '/settings');
  await getButton(page, 'New key').click();
  void faultProxy.failNext('drop-after', /^POST .*\/keys\//);
  await createKey(page, 'lost');
  await expect(page.getByRole('alert')).toContainText('Outcome unknown');

  await page.getByRole('textbox', { name: 'Name' }).fill('script');
  await page
    .locator('form')
    .evaluate((form: HTMLFormElement) => [form.requestSubmit(), form.requestSubmit()]);
  await getButton(page, 'Done').click();
  expect(await listKeysByActor('script')).toHaveLength(1);

  void faultProxy.failNext('drop-before', /^DELETE/);
  await getButton(page, /^Revoke lost/).click();
  await getButton(page, 'Revoke key').click();
  await expect(getToasts(page)).toContainText('may still work');
  void faultProxy.failNext('drop-after', /^DELETE/);
  await getButton(page, 'Retry').click();
  await expect(getToasts(page)).toContainText('Revoked lost’s key');
  expect(await listKeysByActor('lost')).toMatchObject([{ revoked_at: expect.any(String) }]);
});

test('an owner is remembered, claims a label, and deletes only this workspace', async ({
  page,
  context,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    ['spec', 'Ship in May'],
    buildHandoff('a', { review_owner: 'Release team' }),
  ]);
  const other = await createWorkspace([['spec', 'Stays']]);
  await signIn(page, workspace, '/settings');
  await page.getByRole('checkbox', { name: 'Remember me' }).check();
  await getButton(page, 'Add label').click();
  await page.keyboard.type('release\n');

  const second = await context.newPage();
  await second.goto(workspace.url);
  await expect(second.getByRole('link', { name: 'Mine 1' })).toBeVisible();
  await page.getByRole('checkbox', { name: 'Remember me' }).uncheck();
  await expect(getButton(second, 'Sign in')).toBeVisible();
  await second.close();

  await getButton(page, 'Delete workspace').click();
  await expect(page.getByRole('dialog')).toContainText('Backups');
  await page.keyboard.type(`${other.workspace_id}\n`);
  await expect(page.getByRole('alert')).toContainText('not this workspace’s id');
  await expectAccessible(page);
  await page.getByRole('textbox').fill(workspace.workspace_id);
  await page.keyboard.press('Enter');
  await expect(getButton(page, 'Sign in')).toBeVisible();
  await expect(page.getByText('Your drafts are kept')).toBeHidden();
  await expect(workspace.watermark()).rejects.toMatchObject({ code: 'unauthenticated' });
  expect(await other.watermark()).toBe(1);
});
