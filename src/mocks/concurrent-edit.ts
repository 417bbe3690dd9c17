import { generateRequestId } from '#/core/api/ids.ts';
import { isJsonObject } from '#/core/api/record.ts';
import { parseHandoff } from '#/core/handoffs/handoff.ts';
import type { Access } from '#/server/access.ts';
import { applyCommand } from '#/server/journal.ts';
import { readValues } from '#/server/pages.ts';

const OTHER_ACTOR = 'other-actor';
const ADDED_TEXT = 'Added by a concurrent edit, just before you saved.';

/** Writes the next revision of the record `key` as another actor. */
export function simulateConcurrentEdit({ write }: Access, key: string): Promise<void> {
  return write(async (transaction) => {
    const [record] = await transaction.getRecords([key]);
    if (!record) return;
    const [currentValue] = await readValues(transaction, [record]);
    const value = editValue(key, currentValue);
    const command = {
      key,
      value,
      expected_revision: record.revision,
      request_id: generateRequestId(),
    };
    await applyCommand(transaction, command, { actor: OTHER_ACTOR, at: new Date().toISOString() });
  });
}

function editValue(key: string, value: unknown): unknown {
  if (typeof value === 'string') return `${value}\n\n${ADDED_TEXT}`;
  if (!isJsonObject(value)) return value;
  const handoff = parseHandoff({ key, value });
  return handoff
    ? { ...value, next_step: `${handoff.next_step}\n\n${ADDED_TEXT}`, contributed_by: OTHER_ACTOR }
    : { ...value, note: ADDED_TEXT };
}
