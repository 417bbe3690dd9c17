import type { Page } from '@playwright/test';

export const getRows = (page: Page) =>
  page.getByRole('listbox', { name: 'Handoffs' }).getByRole('option');

export const getRow = (page: Page, id: string, project = 'launch') =>
  page.locator(`[role=option][data-key="handoff:${project}:${id}"]`);

export const getDetailPane = (page: Page) =>
  page.getByRole('region', { name: 'Handoff', exact: true });

export const getToasts = (page: Page) => page.getByRole('region', { name: 'Notifications' });

export async function pressKeys(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}
