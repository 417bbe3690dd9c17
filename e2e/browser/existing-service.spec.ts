import { buildHandoff, buildJournal, createTestApi } from '#/testing/builders.ts';
import { startCoreOnlyService } from '#/testing/core-only-service.ts';
import { readPastedText } from '../support/browser/clipboard.ts';
import { acknowledge, expect, test } from '../support/browser/journey.ts';
import { getRow, getToasts, pressKeys } from '../support/browser/list-page.ts';
import { buildAccessEnv, runCli } from '../support/cli.ts';
import { createGate, startFaultProxy } from '../support/fault-proxy.ts';
import { startServe } from '../support/server.ts';

test('replay, live updates, triage and context export work with only the core routes', async ({
  page,
}) => {
  const closed = Array.from({ length: 450 }, (_, n) => buildHandoff(`h${n}`, { status: 'closed' }));
  const journal = buildJournal([['spec', 'We launch on Monday'], ...closed, buildHandoff('plan')]);
  const service = await startCoreOnlyService({ journal, rateLimitEvery: 5 });
  const api = createTestApi(service.client);
  const proxy = await startFaultProxy(service.url);
  const upstreamProxy = await startServe({ args: ['--upstream', proxy.url] });
  try {
    const responseGate = createGate();
    void proxy.failNext(responseGate, /after=200/);
    await page.goto(`${upstreamProxy.url}/#key=${service.key}`);
    await expect(page.getByText('Reading the journal: 200 of 454 events')).toBeVisible();
    responseGate.open();
    await expect(getRow(page, 'plan')).toBeVisible();

    await api.write(['spec', 'We launch on Friday']);
    await expect(getRow(page, 'plan')).toContainText('Evidence changed: r1 → r2');
    await pressKeys(page, 'j', 'd');
    await expect(page.getByRole('dialog').locator('ins')).toHaveText('Friday');
    await pressKeys(page, 'p');
    await acknowledge(page);
    await pressKeys(page, 'c');
    await expect(getToasts(page)).toContainText('Continued: Summary of plan');

    const pin = 'handoff:launch:plan@3';
    await page.goto(`${upstreamProxy.url}/context?project=launch&record=${pin}`);
    await expect(page.getByText('1 of 1 included')).toBeVisible();
    await pressKeys(page, 'c');
    await expect(getToasts(page)).toContainText('Copied');
    const command = ['context', '--project', 'launch', pin, '--whole-workspace'];
    const { stdout } = await runCli(command, { env: buildAccessEnv(service.url, service.key) });
    expect(stdout).toContain('"evidence":[{"key":"spec","revision":2}]');
    expect(await readPastedText(page)).toBe(stdout);
  } finally {
    await upstreamProxy.end();
    await proxy.stop();
    await service.stop();
  }
});
