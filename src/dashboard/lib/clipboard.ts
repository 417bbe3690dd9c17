/**
 * Copies `text` to the clipboard, or throws. Safari requires the call to start in the click
 * handler, so pass a promise for text that must be fetched. A rejected promise copies nothing.
 */
export async function copyText(text: string | Promise<string>): Promise<void> {
  if (await copyWithClipboardApi(Promise.resolve(text))) return;
  // A page on plain HTTP has no clipboard API.
  if (!copyWithExecCommand(await text))
    throw new Error('The browser did not allow copying. Try again.');
}

async function copyWithClipboardApi(text: Promise<string>): Promise<boolean> {
  if (!window.ClipboardItem) return false;
  try {
    await navigator.clipboard.write([new ClipboardItem({ 'text/plain': text })]);
    return true;
  } catch {
    return false;
  }
}

// Uses the copy event, because a hidden textarea would take focus and normalize line endings.
function copyWithExecCommand(text: string): boolean {
  let wasCopied = false;
  const handleCopy = (event: ClipboardEvent): void => {
    event.preventDefault();
    event.clipboardData?.setData('text/plain', text);
    wasCopied = true;
  };
  document.addEventListener('copy', handleCopy);
  document.execCommand('copy');
  document.removeEventListener('copy', handleCopy);
  return wasCopied;
}
