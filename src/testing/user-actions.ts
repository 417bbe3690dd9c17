import { screen, waitFor, within } from '@testing-library/react';
import type { UserEvent } from '@testing-library/user-event';
import { expect } from 'vitest';

export const waitUntilLoaded = () =>
  waitFor(() => expect(document.querySelector('[data-loaded=true]')).toBeInTheDocument());

export const findField = (label: string) =>
  screen.findByLabelText(label, { selector: 'input, textarea, select' });

export const expectToast = (text: string) =>
  waitFor(() => expect(screen.getByLabelText('Notifications')).toHaveTextContent(text));

export const clickText = async (user: UserEvent, text: string | RegExp) =>
  user.click(await screen.findByText(text));

export async function fillField(user: UserEvent, label: string, text: string) {
  await user.clear(await findField(label));
  await user.paste(text);
}

/** Confirms the whole-workspace dialog, which precedes the first write. */
export async function acknowledge(user: UserEvent) {
  const checkbox = await screen.findByLabelText(/whole workspace is shared/);
  await user.click(checkbox);
  await user.click(within(checkbox.closest('dialog')!).getByText('Go on'));
}
