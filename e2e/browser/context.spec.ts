import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { buildHandoff, getDateInDays } from '#/testing/builders.ts';
import { readPastedText } from '../support/browser/clipboard.ts';
import { getButton } from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { getToasts } from '../support/browser/list-page.ts';
import { toPlainHttpUrl } from '../support/chromium.ts';
import { buildAccessEnv, runCli } from '../support/cli.ts';
import { buildMcpConfiguration, connectMcp } from '../support/mcp-client.ts';

const SPEC: [string, string] = ['spec', 'Ship in May'];
const getHandoffKey = (id: string) => `handoff:launch:${id}`;
const buildContextPath = (pins: string[], rest = '') =>
  `/context?project=launch${pins.map((pin) => `&record=${getHandoffKey(pin)}`).join('')}${rest}`;

const getSelectedRows = (page: Page) =>
  page.getByRole('list', { name: 'Selected handoffs' }).getByRole('listitem');
const getOutput = (page: Page) => page.getByRole('group', { name: 'Output' });
const readOutputText = (page: Page) => getOutput(page).locator('pre').textContent();

test('handoffs are selected, reordered and budgeted, and the selection persists', async ({
  page,
  createWorkspace,
}) => {
  const workspace = await createWorkspace([
    SPEC,
    buildHandoff('done', { status: 'closed' }),
    buildHandoff('old', { expires_at: getDateInDays(-1), status: 'in_progress' }),
    buildHandoff('small'),
    buildHandoff('large', { reason: '日本語😀'.repeat(200) }),
  ]);
  const rows = getSelectedRows(page);
  const budget = page.getByRole('textbox', { name: 'Budget in bytes' });
  await signIn(page, workspace, '/handoffs/launch/large');

  await test.step('add from the list, then by keyboard', async () => {
    await expect(page.getByRole('region', { name: 'Handoff' })).toContainText('Next step of large');
    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type('add to context\n');
    await getButton(page, 'Preview').click();
    await expect(rows).toHaveText([/large.*Included/]);
    await page.keyboard.press('a');
    for (const key of ['ArrowDown', 'ArrowDown', 'Space', 'ArrowDown', 'Space']) {
      await page.keyboard.press(key);
    }
    await page.getByRole('searchbox').fill('done');
    await page.getByRole('checkbox', { name: /done/ }).check();
    await expectAccessible(page);
    await getButton(page, 'Done').click();
    await expect(rows).toHaveText([
      /large.*Included/,
      /small.*Included/,
      /old.*Left out: expired/,
      /done.*Left out: closed/,
    ]);
  });

  await test.step('set the budget to the exact size, then one byte less', async () => {
    await getButton(page, 'Move small up').focus();
    await page.keyboard.press('Enter');
    await expect(getButton(page, 'Move small up')).toBeFocused();
    await getButton(page, 'Fit all').click();
    const fullText = (await readOutputText(page))!;
    const size = Buffer.byteLength(fullText);
    // The watermark has 1 of its 16 possible digits.
    await expect(budget).toHaveValue((size + 15).toLocaleString('en'));
    await expect(rows.nth(1)).toContainText(/large.*Included/);

    await budget.fill(String(size - 1));
    await expect(rows.nth(1)).toContainText('Over budget by 1 byte');
    const rest = (await readOutputText(page))!;
    expect(rest).not.toContain('日');
    await expect(
      page.getByText(`${Buffer.byteLength(rest)} of ${(size - 1).toLocaleString('en')} bytes`),
    ).toBeVisible();
    await expectAccessible(page);
    await budget.fill('12');
    await expect(page.getByRole('alert')).toContainText('a whole number from 512');
    await budget.fill(String(size - 1));
  });

  await test.step('drag a row and the budget slider', async () => {
    await rows.nth(1).dragTo(rows.first(), { sourcePosition: { x: 14, y: 14 } });
    await expect(rows.first()).toContainText(/large.*Included/);
    await expect(rows.nth(1)).toContainText(/small.*Over budget/);

    const requests: string[] = [];
    page.on(
      'request',
      (request) => request.url().includes('/batch/') && requests.push(request.url()),
    );
    const sliderBox = (await page.getByRole('slider', { name: 'Budget' }).boundingBox())!;
    await page.mouse.move(sliderBox.x + sliderBox.width * 0.1, sliderBox.y + sliderBox.height / 2);
    await page.mouse.down();
    await expect(rows.first()).toContainText('Over budget');
    await page.mouse.move(sliderBox.x + sliderBox.width + 20, sliderBox.y, { steps: 10 });
    await expect(page.getByText('2 of 4 included')).toBeVisible();
    await page.mouse.up();
    await expect(page).toHaveURL(/budget=8192/);
    expect(requests).toEqual([]);
  });

  await test.step('navigate, reload and narrow the viewport', async () => {
    const contextUrl = page.url();
    await page.getByRole('link', { name: 'Settings' }).click();
    await page.getByRole('link', { name: 'Context', exact: true }).click();
    await expect(page).toHaveURL(contextUrl);
    await page.setViewportSize({ width: 390, height: 844 });
    await page.reload();
    await expect(rows).toHaveText([/large.*Included/, /small/, /old/, /done/]);
    await expect(getButton(page, 'Copy the context')).toBeInViewport({ ratio: 1 });
    await expectAccessible(page);
  });
  expect(await workspace.watermark()).toBe(5);
});

for (const [origin, format] of [
  ['loopback', 'json'],
  ['plain HTTP', 'markdown'],
] as const) {
  test(`the preview, the CLI and MCP give the same ${format} bytes on ${origin}`, async ({
    page,
    createWorkspace,
  }) => {
    const reason = '日本語😀 é\r\n```\n# Orders\n\u202eevil\u200b \x1b[2J \ud83d\u00a0\t\n';
    const workspace = await createWorkspace([
      SPEC,
      buildHandoff('a', { reason }),
      buildHandoff('b', {
        reason: 'x'.repeat(2000),
        corrects: { key: getHandoffKey('a'), revision: 1 },
      }),
    ]);
    const url = origin === 'loopback' ? workspace.url : toPlainHttpUrl(workspace.url);
    await signIn(
      page,
      { ...workspace, url },
      buildContextPath(['a@1', 'b@1'], `&budget=1024&format=${format}`),
    );
    expect(await page.evaluate(() => 'clipboard' in navigator)).toBe(origin === 'loopback');
    await expect(getOutput(page).locator('mark').first()).toBeVisible();

    await workspace.write(['unrelated', 'This moves only the watermark']);
    await getButton(page, 'Copy the context').click();
    await acknowledge(page);
    await expect(getToasts(page)).toContainText('Copied');
    const copied = await readPastedText(page);
    expect(copied).toMatch(/[wW]atermark"?: ?4/);
    expect(copied).toContain('\u202eevil');
    expect(copied).toMatch(/corrected.by.*handoff:launch:b/i);
    expect(Buffer.byteLength(copied)).toBeLessThanOrEqual(1024);
    await expect(getToasts(page)).toContainText(`Copied ${Buffer.byteLength(copied)} bytes`);

    const download = page.waitForEvent('download');
    await getButton(page, 'Download the context').click();
    expect(await readFile(await (await download).path())).toEqual(Buffer.from(copied));

    const env = buildAccessEnv(workspace.url, workspace.key);
    await getButton(page, 'Copy as a CLI command').click();
    await expect(getToasts(page)).toContainText('Copied the command');
    const command = await readPastedText(page);
    expect(command).toContain(`--url ${url}/ `);
    // Only Chromium resolves the plain HTTP host name, so the CLI gets the loopback URL.
    const [program, rest] = command.replace(url, workspace.url).split(' context ');
    const args = ['context', ...rest!.split(' ')];
    expect(program).toMatch(origin === 'loopback' ? /node.*handoff-desk\.js'?$/ : /^handoff-desk$/);
    const keyOnly = { RSI_DATABASE_KEY: workspace.key };
    expect(await runCli(args, { env: keyOnly })).toEqual({ status: 0, stdout: copied, stderr: '' });

    await getButton(page, 'Copy as a tool call').click();
    await expect(getToasts(page)).toContainText('Copied the tool call');
    const call = JSON.parse(await readPastedText(page));
    const agent = await connectMcp(buildMcpConfiguration(env));
    expect((await agent.call(call.name, call.arguments).finally(agent.close)).text).toBe(copied);
  });
}

test('copying is refused if the context differs from the preview', async ({
  page,
  createWorkspace,
  faultProxy,
}) => {
  const workspace = await createWorkspace([SPEC, buildHandoff('a')]);
  // Long polls never complete, so only the check before copying can detect a change.
  faultProxy.failAll(({ path }) =>
    /wait=[1-9]/.test(path) ? { until: new Promise(() => {}) } : undefined,
  );
  await signIn(page, { ...workspace, url: faultProxy.url }, buildContextPath(['a@1']));
  await expect(getSelectedRows(page)).toHaveText([/Included/]);
  await getButton(page, 'Copy link').click();
  await expect(page.getByText('Copied', { exact: true })).toBeAttached();
  const link = await readPastedText(page);
  expect(link).toBe(faultProxy.url + buildContextPath(['a@1']));

  void faultProxy.failNext('503', /batch/);
  await getButton(page, 'Copy the context').click();
  await acknowledge(page);
  await expect(getToasts(page)).toContainText('Nothing was copied');

  await workspace.write(['spec', 'Ship in June']);
  await expect(getSelectedRows(page)).toHaveText([/Included/]);
  await getButton(page, 'Copy the context').click();
  await expect(getToasts(page)).toContainText('changed after it was shown');
  await expect(getOutput(page)).toContainText('Evidence changed: spec r1 → r2');
  expect(await readPastedText(page)).toBe(link);
});

test('each problem appears live with its fix, and blocks copying until resolved', async ({
  page,
  createWorkspace,
}) => {
  const notes = { evidence: [{ key: 'notes', revision: 1 }] };
  const corrects = { key: getHandoffKey('stale'), revision: 1 };
  const workspace = await createWorkspace([
    SPEC,
    ['notes', 'Unchanged'],
    buildHandoff('stale'),
    buildHandoff('fix', { ...notes, status: 'corrected', corrects }),
    buildHandoff('edited', notes),
  ]);
  const rows = getSelectedRows(page);
  await signIn(page, workspace, buildContextPath(['stale@1', 'edited@1', 'absent@1']));
  await expect(getOutput(page)).toContainText('1 problem blocks');
  await workspace.write(['spec', 'Ship in June']);
  await workspace.write(
    buildHandoff('edited', { ...notes, reason: 'Second thoughts', contributed_by: 'reviewer' }),
  );
  await expect(getOutput(page)).toContainText('3 problems block');
  await expect(getOutput(page).locator('ins', { hasText: 'June' })).toBeVisible();
  await expectAccessible(page);

  await page
    .getByRole('list', { name: 'Problems' })
    .getByRole('button', { name: 'Remove' })
    .last()
    .click();
  await expect(getOutput(page)).toBeFocused();
  await getButton(page, 'Take r2').click();
  await expect(getButton(page, 'Copy the context')).toBeDisabled();
  await getButton(page, 'Re-pin to r2').click();
  await acknowledge(page);
  await getButton(page, 'Carry pins').click();
  await expect(rows).toHaveText([/stale.*Included/, /edited.*Included/]);
  await expect(page).toHaveURL(workspace.url + buildContextPath(['stale@2', 'edited@2']));
  expect((await workspace.readHandoff('stale')).evidence).toEqual([{ key: 'spec', revision: 2 }]);

  await expect(rows.first()).toContainText('Has a correction: Summary of fix');
  await getButton(page, 'Swap it in').click();
  await expect(page).toHaveURL(workspace.url + buildContextPath(['fix@2', 'edited@2']));
  await expect(rows).toHaveText([/fix.*Included/, /edited.*Included/]);
  await expect(getButton(page, 'Copy the context')).toBeEnabled();
});

test('a handoff is excluded when it expires while displayed', async ({ page, createWorkspace }) => {
  const workspace = await createWorkspace([
    SPEC,
    buildHandoff('a', { expires_at: getDateInDays(1) }),
  ]);
  await page.clock.install();
  await signIn(page, workspace, buildContextPath(['a@1']));
  await expect(getSelectedRows(page)).toHaveText([/Included/]);
  await page.clock.fastForward('25:00:00');
  await expect(getSelectedRows(page)).toHaveText([/Left out: expired/]);
  await expect(getOutput(page)).not.toContainText('Reason for a');
});
