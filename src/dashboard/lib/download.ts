/** Downloads `text` as a UTF-8 file. */
export function downloadText(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: fileName }).click();
  // Some browsers start reading only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
