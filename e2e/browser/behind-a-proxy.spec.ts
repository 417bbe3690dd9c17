import { buildHandoff, createTestApi } from '#/testing/builders.ts';
import { expect, signIn, test } from '../support/browser/journey.ts';
import { startFaultProxy } from '../support/fault-proxy.ts';
import { startServer } from '../support/server.ts';

test('a deep link reloads and receives updates under a base path behind a proxy', async ({
  page,
}) => {
  const server = await startServer({ args: ['--base-path', '/team/handoffs/'] });
  const proxy = await startFaultProxy(server.url);
  try {
    const { write } = createTestApi(server.client);
    await write(['spec', 'Ship in May']);
    await write(buildHandoff('schedule'));
    await signIn(page, { url: proxy.url, key: server.key }, '/handoffs/launch/schedule');
    await page.reload();
    await expect(page.getByText('Reason for schedule')).toBeVisible();

    await write(buildHandoff('schedule', { reason: 'The date moved' }));
    await expect(page.getByText('The date moved').first()).toBeVisible();
    expect(proxy.requests.filter(({ path }) => !path.startsWith('/team/handoffs/'))).toEqual([]);
  } finally {
    await Promise.all([proxy.stop(), server.stop()]);
  }
});
