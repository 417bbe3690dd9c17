import { useEffect } from 'react';
import { formatPin, type Pin } from '#/core/api/record.ts';
import { isPinUpdate } from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxState } from '#/dashboard/lib/outbox/use-outbox.ts';
import type { SelectionEditor } from './use-selection-editor.ts';

/**
 * Advances each selected handoff past revisions in which this user changed only its pins, on any
 * screen or tab. Any other revision must be selected explicitly.
 */
export function useFollowPinUpdates(records: readonly Pin[], editor: SelectionEditor): void {
  const entries = useOutboxState((state) => state.entries);
  useEffect(() => {
    const updated = new Set(
      entries.flatMap(({ steps }) => steps.filter(isPinUpdate).map(formatPin)),
    );
    for (const pin of records) {
      let { revision } = pin;
      while (updated.has(formatPin({ key: pin.key, revision }))) revision++;
      if (revision !== pin.revision) editor.replace(pin, { key: pin.key, revision });
    }
  }, [entries, records, editor]);
}
