import { readFile } from 'node:fs/promises';
import { buildJournal } from '#/testing/builders.ts';
import { startCoreOnlyService } from '#/testing/core-only-service.ts';
import {
  fillFields,
  fillNewHandoff,
  getButton,
  getField,
  getPins,
} from '../support/browser/form.ts';
import { acknowledge, expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { runCli } from '../support/cli.ts';
import { startServe, startServer } from '../support/server.ts';

test('a new server goes from first handoff to context, and keeps its data after a restart', async ({
  page,
  context,
}) => {
  const readme = await readFile('README.md', 'utf8');
  const server = await startServer();
  try {
    const { stdout } = await runCli(['link', '--data', server.dataDir]);
    await page.goto(/http\S+#key=\S+/.exec(stdout)![0]);
    await getButton(page, 'New handoff').click();
    await expect(getField(page, 'Summary')).toBeFocused();
    await expectAccessible(page);

    await fillFields(page, {
      Summary: 'Check the README before the release',
      Reason: 'It is what new users read first.',
      'Next step': 'Run each command in it.',
      Project: 'Release Plan',
      'Review owner': 'maintainer',
    });
    await getButton(page, 'New source').click();
    await expect(getField(page, 'Key')).toBeFocused();
    await page.keyboard.type('doc:readme');
    await context.grantPermissions(['clipboard-read', 'clipboard-write']);
    await page.evaluate((text) => navigator.clipboard.writeText(text), readme);
    await getField(page, 'Content').press('ControlOrMeta+v');
    await page.keyboard.press('Control+Enter');
    await acknowledge(page);
    await expect(getPins(page)).toHaveText(['doc:readme r1']);
    await page.keyboard.press('Control+Enter');
    await expect(page).toHaveURL(/\/release-plan\/check-the-readme-before-the-release$/);

    const row = page.getByRole('option', { name: /Check the README before the release/ });
    await page
      .getByRole('navigation')
      .getByRole('link', { name: /release-plan/ })
      .click();
    await expect(page).toHaveURL(/project=release-plan/);
    const listUrl = page.url();
    await row.click();
    await page.keyboard.press('i');
    await page
      .getByRole('navigation')
      .getByRole('link', { name: /^Context/ })
      .click();
    const output = page.getByTestId('exact-text');
    await expect(output).toContainText('"evidence":[{"key":"doc:readme","revision":1}]');
    const contextText = await output.textContent();

    await server.restart();
    await page.reload();
    await expect(output).toHaveText(contextText!);
    await page.goto(listUrl);
    await expect(row).toBeVisible();
    const { records } = await server.client('batch', { keys: ['doc:readme'] });
    expect(records).toMatchObject([{ revision: 1, value: readme }]);
  } finally {
    await server.stop();
  }
});

test('a handoff is filed and edited on a service with only the core routes', async ({ page }) => {
  const service = await startCoreOnlyService({ journal: buildJournal([['spec', 'One']]) });
  const upstreamProxy = await startServe({ args: ['--upstream', service.url] });
  try {
    await signIn(page, { url: upstreamProxy.url, key: service.key }, '/new');
    await fillNewHandoff(page);
    await getButton(page, 'File handoff').click();
    await acknowledge(page);
    await expect(page).toHaveURL(/\/book-the-hall$/);
    await page.goto(`${page.url()}/edit`);
    await fillFields(page, { Summary: 'Book the large hall' });
    await getButton(page, 'Save changes').click();
    await expect(page.getByRole('option', { name: /Book the large hall/ })).toBeVisible();
  } finally {
    await upstreamProxy.end();
    await service.stop();
  }
});
