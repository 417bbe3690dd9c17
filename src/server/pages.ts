/**
 * Builds pages in two steps: select rows by their stored sizes, then read only those values. A
 * stored value is the output of `JSON.stringify`, so parsing and serializing it again is lossless.
 */
import { LIMITS, type JournalEvent } from '#/core/api/wire.ts';
import type { Snapshot, StoredEvent, StoredRevision } from './db/store.ts';

/** Returns the longest prefix of `rows` within `LIMITS.pageBytes`, which exceeds any one value. */
export function truncateToPage<Row extends StoredRevision>(rows: Row[]): Row[] {
  let totalBytes = 0;
  return rows.filter((row) => (totalBytes += row.bytes) <= LIMITS.pageBytes);
}

/** Returns the parsed value of each row, in the order of `rows`. */
export async function readValues(snapshot: Snapshot, rows: StoredRevision[]): Promise<unknown[]> {
  if (rows.length === 0) return [];
  const jsonBySequence = await snapshot.getValues(rows.map(({ sequence }) => sequence));
  return rows.map(({ sequence }) => JSON.parse(jsonBySequence.get(sequence) as string));
}

export async function readEvents(snapshot: Snapshot, rows: StoredEvent[]): Promise<JournalEvent[]> {
  const values = await readValues(snapshot, rows);
  return rows.map((row, index) => toJournalEvent(row, values[index]));
}

export function toJournalEvent(row: StoredEvent, value: unknown): JournalEvent {
  const { sequence, actor, at, request_id, key, revision } = row;
  return { sequence, actor, at: at ?? undefined, request_id, record: { key, revision, value } };
}
