import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { buildJournal, createTestApi, type Write } from '#/testing/builders.ts';
import { startFaultProxy, type FaultProxy } from '../fault-proxy.ts';
import { startServer, type TestServer, type TestWorkspace } from '../server.ts';

export { expect };

/** A workspace on the real server, used by one test and owned by `reviewer`. */
export type BrowserWorkspace = TestWorkspace & ReturnType<typeof createTestApi>;

interface Fixtures {
  /** Creates a workspace that contains `writes`, without opening the page. */
  createWorkspace: (writes?: Write[]) => Promise<BrowserWorkspace>;
  /** A proxy in front of the server. Sign in at its `url` to route requests through it. */
  faultProxy: FaultProxy;
}

/** Chromium logs these for an injected fault, and for an origin that is not a secure context. */
const EXPECTED_CONSOLE_ERROR = /^Failed to load resource|^The Cross-Origin-Opener-Policy header/;

export const test = base.extend<Fixtures, { server: TestServer }>({
  server: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads fixture needs from this pattern
    async ({}, provide) => {
      const server = await startServer();
      await provide(server);
      await server.stop();
    },
    { scope: 'worker' },
  ],
  createWorkspace: ({ server }, provide) =>
    provide(async (writes = []) => {
      const journal = buildJournal(writes);
      const workspace = await server.createWorkspace({ actor: 'reviewer', journal });
      return { ...workspace, ...createTestApi(workspace.client) };
    }),
  faultProxy: async ({ server }, provide) => {
    const proxy = await startFaultProxy(server.url);
    await provide(proxy);
    await proxy.stop();
  },
  // An exception, a React warning or a Content-Security-Policy violation fails the test.
  context: async ({ context }, provide) => {
    const errors: string[] = [];
    context.on('weberror', (event) => errors.push(String(event.error().stack)));
    context.on('console', (message) => {
      const text = message.text();
      if (message.type() === 'error' && !EXPECTED_CONSOLE_ERROR.test(text)) errors.push(text);
    });
    await provide(context);
    expect(errors).toEqual([]);
  },
});

/** Opens `path` with a sign-in link, and waits until the workspace has loaded. */
export async function signIn(page: Page, { url, key }: { url: string; key: string }, path = '/') {
  await page.goto(`${url}${path}#key=${key}`);
  await expect(page.locator('[data-loaded=true]')).toBeAttached();
}

/** Confirms the whole-workspace dialog, which precedes the first write or context export. */
export async function acknowledge(page: Page) {
  await expect(page.getByRole('checkbox', { name: /whole workspace is shared/ })).toBeFocused();
  await page.keyboard.press('Space');
  await page.keyboard.press('Enter');
}

/**
 * Asserts that the page has no axe violation. Themes differ only in colour, so the light theme is
 * checked for contrast alone.
 */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // The default mode opens an extra tab to merge results across frames, and the app has none.
    const axe = new AxeBuilder({ page })
      .setLegacyMode()
      .options({ preload: false, resultTypes: ['violations'] });
    if (colorScheme === 'light') axe.withRules('color-contrast');
    const { violations } = await axe.analyze();
    const messages = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${colorScheme} ${id}: ${html} ${failureSummary}`),
    );
    expect(messages).toEqual([]);
  }
}
