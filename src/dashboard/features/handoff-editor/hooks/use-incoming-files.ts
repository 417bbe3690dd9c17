import { useEffect, useEffectEvent } from 'react';
import {
  toIncomingFiles,
  type IncomingFiles,
} from '#/dashboard/features/handoff-editor/utils/incoming-files.ts';
import {
  readDroppedFiles,
  readPickedFiles,
} from '#/dashboard/features/manifests/utils/file-selection.ts';

/**
 * Handles files dropped or pasted anywhere on the page, unless `isEnabled` returns false. By default
 * the browser would navigate to a dropped file.
 */
export function useIncomingFiles(
  onFiles: (incoming: IncomingFiles) => void,
  isEnabled: () => boolean = () => true,
): void {
  const handleDrop = useEffectEvent((event: DragEvent) => {
    const transfer = event.dataTransfer;
    if (event.defaultPrevented || !transfer?.types.includes('Files')) return;
    // An open picker has its own listener, which must still see the event as unhandled.
    if (!isEnabled() && document.querySelector('[data-accepts-files]')) return;
    event.preventDefault();
    const selection = event.type === 'drop' && isEnabled() && readDroppedFiles(transfer);
    if (selection) onFiles(toIncomingFiles(selection, [...transfer.files]));
  });

  const handlePaste = useEffectEvent((event: ClipboardEvent) => {
    const { clipboardData, target } = event;
    if (event.defaultPrevented || !clipboardData?.files.length || !isEnabled()) return;
    // Spreadsheets and word processors copy an image of the selection together with its text.
    const isField = target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
    if (isField && clipboardData.getData('text/plain')) return;
    event.preventDefault();
    const files = [...clipboardData.files];
    const selection = readPickedFiles(files);
    if (selection) onFiles(toIncomingFiles(selection, files));
  });

  useEffect(() => {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    window.addEventListener('dragover', (event) => handleDrop(event), options);
    window.addEventListener('drop', (event) => handleDrop(event), options);
    window.addEventListener('paste', (event) => handlePaste(event), options);
    return () => controller.abort();
  }, []);
}
