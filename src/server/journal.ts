import type { Command, RouteResponse } from '#/core/api/wire.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import type { Snapshot, StoredEvent, Transaction } from './db/store.ts';
import { encodeValue } from './json.ts';
import { readValues, toJournalEvent } from './pages.ts';

/** Appends the command's event, or replays it. API requests and imports both write through this. */
export async function applyCommand(
  transaction: Transaction,
  { key, value, expected_revision, request_id }: Command,
  { actor, at }: Pick<StoredEvent, 'actor' | 'at'>,
): Promise<RouteResponse<'command'>> {
  const { text, bytes } = encodeValue(value);

  const original = await transaction.findEventByRequest(actor, request_id);
  if (original) {
    const [originalValue] = await readValues(transaction, [original]);
    const isReplay =
      original.key === key &&
      original.revision === expected_revision + 1 &&
      isJsonEqual(originalValue, value);
    if (isReplay) return { event: toJournalEvent(original, originalValue), replayed: true };
    throw new DeskError('request_conflict', 'This request_id was already used for other content.');
  }

  const [current] = await transaction.getRecords([key]);
  const current_revision = current?.revision ?? 0;
  if (expected_revision !== current_revision) {
    const state = current ? `is at revision ${current_revision}` : 'does not exist';
    const message = `The record ${state}, but expected_revision is ${expected_revision}.`;
    throw new DeskError('revision_conflict', message, { current_revision });
  }
  const event = { key, revision: current_revision + 1, actor, request_id, at, bytes };
  const sequence = await transaction.appendEvent(event, text);
  return { event: toJournalEvent({ ...event, sequence }, value), replayed: false };
}

export async function getWatermark(snapshot: Snapshot): Promise<number> {
  return (await snapshot.getWorkspace())?.watermark ?? 0;
}
