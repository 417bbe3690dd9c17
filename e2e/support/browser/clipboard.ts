import type { Page } from '@playwright/test';

/** Reads the clipboard by pasting, because the Clipboard API requires a secure context. */
export async function readPastedText(page: Page): Promise<string> {
  const listener = await page.evaluateHandle(() => ({
    text: new Promise<string>((resolve) => {
      const onPaste = (event: ClipboardEvent) => {
        event.preventDefault();
        resolve(event.clipboardData!.getData('text/plain'));
      };
      document.addEventListener('paste', onPaste, { once: true });
    }),
  }));
  await page.keyboard.press('ControlOrMeta+v');
  return listener.evaluate(({ text }) => text);
}
