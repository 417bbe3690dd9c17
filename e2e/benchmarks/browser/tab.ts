import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import type { Browser, CDPSession, Page } from '@playwright/test';
import { createProbe, type ApiRequest, type DomCondition } from './probe.ts';

const TIMEOUT_MS = 60_000;
export const FRAME_MS = 1000 / 60;
/** A new window starts processes, which would compete with the page load for CPU. */
const WINDOW_START_MS = 1000;
/** Keys are held as in fast typing. Otherwise `keyup` would be handled before the first frame. */
const KEY_DOWN_MS = 50;
const VIEWPORT = { width: 1440, height: 900 };
const THROTTLED = {
  offline: false,
  latency: 40,
  downloadThroughput: 50e6 / 8,
  uploadThroughput: 50e6 / 8,
};

/** A URL, and the conditions that mark each load milestone. */
export interface PageTarget {
  url: string;
  firstRow: DomCondition[];
  loaded: DomCondition[];
}

export type Tab = Awaited<ReturnType<typeof openTab>>;

/** Disables Playwright instrumentation that slows the page. It has no option for this. */
async function stopDebuggerRecording(page: Page): Promise<void> {
  // @ts-expect-error -- not in Playwright's public interface
  const session: CDPSession = page._connection.toImpl(page).delegate._mainFrameSession._client;
  // Decoding and keeping a copy of every response takes a seventh of a large load.
  await session.send('Network.disable');
  // V8 reparses a script to resolve stack positions, and React creates errors at startup.
  await session.send('Runtime.setMaxCallStackSizeToCapture', { size: 0 });
}

/** Loads a page with an empty cache. Times count from the start of the navigation. */
export async function openTab(browser: Browser, pageTarget: PageTarget, isThrottled = false) {
  const { url, ...milestones } = pageTarget;
  const page = await browser.newPage({ viewport: VIEWPORT });
  page.setDefaultTimeout(TIMEOUT_MS);
  await page.addInitScript(`window.probe = (${createProbe})(${JSON.stringify(milestones)});`);
  await stopDebuggerRecording(page);
  const devtools = await page.context().newCDPSession(page);
  if (isThrottled) {
    await devtools.send('Network.enable');
    await devtools.send('Network.emulateNetworkConditions', THROTTLED);
    // The `via` header marks requests as remote, so that the server may compress responses.
    await devtools.send('Network.setExtraHTTPHeaders', { headers: { via: '1.1 benchmark' } });
  }

  async function withTimeout<Result>(
    conditions: DomCondition[],
    result: Promise<Result>,
  ): Promise<Result> {
    const timeout = setTimeout(TIMEOUT_MS, 'timeout' as const, { ref: false });
    if ((await Promise.race([result, timeout])) !== 'timeout') return result;
    const unmet = await page.evaluate((all) => window.probe.getUnmetConditions(all), conditions);
    const path = join(tmpdir(), 'handoff-desk-bench-failure.png');
    await page.screenshot({ path });
    throw new Error(`Timed out waiting for ${JSON.stringify(unmet)}. Screenshot: ${path}`);
  }

  const waitForMilestone = (name: keyof typeof milestones) =>
    withTimeout(
      milestones[name],
      page.evaluate((one) => window.probe.milestones[one]!, name),
    );

  /** Waits for pending work, so that it is not included in the next measurement. */
  async function waitUntilIdle() {
    await setTimeout(60);
    await page.evaluate(() => scheduler.postTask(() => undefined, { priority: 'background' }));
    // A random delay spreads the input over the frame interval, as with real users.
    await setTimeout(Math.random() * FRAME_MS);
  }

  await setTimeout(WINDOW_START_MS);
  await page.goto(url, { waitUntil: 'commit' });
  return {
    page,
    devtools,
    firstRow: await waitForMilestone('firstRow'),
    loaded: await waitForMilestone('loaded'),
    waitUntilIdle,
    close: () => page.close(),

    /** Measures from the input event of `action` to the first frame that satisfies `conditions`. */
    async time(action: () => Promise<unknown>, conditions: DomCondition[]) {
      await waitUntilIdle();
      await page.evaluate((all) => window.probe.awaitInput(all), conditions);
      await action();
      return withTimeout(
        conditions,
        page.evaluate(() => window.probe.getElapsedTime()),
      );
    },
    async timeRequest(request: ApiRequest, conditions: DomCondition[]) {
      await waitUntilIdle();
      const timing = page.evaluate((both) => window.probe.timeRequest(...both), [
        request,
        conditions,
      ] as [ApiRequest, DomCondition[]]);
      return withTimeout(conditions, timing);
    },
    /**
     * Locates the element in advance, so that Playwright runs nothing in the page during timing.
     */
    async prepareClick(selector: string) {
      const box = (await page.locator(selector).first().boundingBox())!;
      const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
      await page.mouse.move(x, y);
      return () => page.mouse.click(x, y);
    },
    press: (key: string) => () => page.keyboard.press(key, { delay: KEY_DOWN_MS }),
    now: () => page.evaluate(() => performance.now()),
    getLongestTaskSince: (time: number) =>
      page.evaluate((since) => window.probe.getLongestTaskSince(since), time),
  };
}
