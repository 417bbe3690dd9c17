import { chromium, expect } from '@playwright/test';
import { signIn } from '../support/browser/journey.ts';
import { chromiumOptions } from '../support/chromium.ts';

/** Opens the handoff list in a viewport tall enough to render every row. */
export async function openDashboard(workspace: { url: string; key: string }) {
  const browser = await chromium.launch(chromiumOptions);
  const page = await browser.newPage({ viewport: { width: 1280, height: 6000 } });
  await signIn(page, workspace, '/handoffs');

  const readRenderedRevisions = () =>
    page
      .locator('[role=option][data-key]')
      .evaluateAll((rows) => rows.map(({ dataset }) => [dataset.key, Number(dataset.revision)]));
  return {
    /** Waits until live updates bring the list to `revisions`. */
    expectRevisions: (revisions: Map<string, number>) =>
      expect.poll(readRenderedRevisions, { timeout: 60_000 }).toEqual([...revisions]),
    close: () => browser.close(),
  };
}
