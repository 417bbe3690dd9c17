import type { Page } from '@playwright/test';
import { expect } from './journey.ts';

export const getField = (page: Page, label: string) =>
  page.getByLabel(label, { exact: true }).and(page.locator('input, textarea, select'));

export const getButton = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });

export const getNotice = (page: Page, text: string | RegExp) =>
  page.getByRole('alert').filter({ hasText: text });

export const getPins = (page: Page) =>
  page.getByRole('group', { name: 'Evidence', exact: true }).locator('button[aria-expanded]');

export async function fillFields(page: Page, values: Record<string, string>) {
  for (const [label, value] of Object.entries(values)) await getField(page, label).fill(value);
}

async function pinEvidence(page: Page, key: string) {
  await getButton(page, 'Add evidence').click();
  await page.getByRole('searchbox', { name: 'Search records by key' }).fill(key);
  await page.keyboard.press('Enter');
  await expect(getPins(page).filter({ hasText: key })).toBeVisible();
}

/** Fills in a valid handoff that pins `spec`. Its id will be `book-the-hall`. */
export async function fillNewHandoff(page: Page) {
  await fillFields(page, {
    Summary: 'Book the hall',
    Reason: 'It seats everyone.',
    'Next step': 'Pay the deposit.',
    Project: 'launch',
    'Review owner': 'reviewer',
  });
  await pinEvidence(page, 'spec');
}

/** Returns a function that reports whether `text` was ever in the DOM, across reloads. */
export async function watchForText(page: Page, text: string) {
  let wasShown = false;
  await page.exposeFunction('reportText', () => (wasShown = true));
  await page.addInitScript((text) => {
    const { reportText } = window as unknown as { reportText: () => void };
    new MutationObserver(() => document.body?.textContent.includes(text) && reportText()).observe(
      document,
      { subtree: true, childList: true, characterData: true },
    );
  }, text);
  return () => wasShown;
}

/** Returns the contents of `localStorage` as JSON. */
export const readLocalStorage = (page: Page) =>
  page.evaluate(() => JSON.stringify({ ...localStorage }));
