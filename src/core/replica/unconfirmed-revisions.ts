import type { Client } from '#/core/api/client.ts';
import type { WorkspaceRecord } from '#/core/api/record.ts';
import { toRecord } from '#/core/api/to-record.ts';
import type { JournalEvent } from '#/core/api/wire.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';

/**
 * Revisions that a replica received from a write's response or a listing. If the database loses
 * them, the journal later has another event, or none, at their sequences.
 */
export class UnconfirmedRevisions {
  readonly #bySequence = new Map<number, WorkspaceRecord>();

  has(sequence: number): boolean {
    return this.#bySequence.has(sequence);
  }

  addEvent(event: JournalEvent): void {
    // If two writes were acknowledged with one sequence, the first is the one that was lost.
    if (!this.has(event.sequence))
      this.#bySequence.set(event.sequence, toRecord(event, event.actor));
  }

  /** A database loses a suffix of its journal, so the newest of `records` stands for all. */
  addNewestRecord(records: readonly WorkspaceRecord[], verifiedSequence: number): void {
    let newest: WorkspaceRecord | undefined;
    for (const record of records) {
      if (record.sequence > (newest?.sequence ?? verifiedSequence)) newest = record;
    }
    if (newest && !this.has(newest.sequence)) this.#bySequence.set(newest.sequence, newest);
  }

  /** Returns false if one of `events` differs from the revision received for its sequence. */
  confirm(events: readonly JournalEvent[]): boolean {
    return events.every((event) => {
      const expected = this.#bySequence.get(event.sequence);
      if (expected && !isSameRevision(expected, event)) return false;
      this.#bySequence.delete(event.sequence);
      return true;
    });
  }

  /** Confirms the revisions that a cursor at `position` will not read, by the newest of them. */
  async confirmUpTo(position: number, call: Client, signal?: AbortSignal): Promise<boolean> {
    const sequences = [...this.#bySequence.keys()].filter((sequence) => sequence <= position);
    if (sequences.length === 0) return true;
    const { events } = await call(
      'events',
      { after: Math.max(...sequences) - 1, limit: 1 },
      signal,
    );
    if (events.length === 0 || !this.confirm(events)) return false;
    for (const sequence of sequences) this.#bySequence.delete(sequence);
    return true;
  }
}

function isSameRevision(expected: WorkspaceRecord, { actor, at, record }: JournalEvent): boolean {
  return (
    expected.key === record.key &&
    expected.revision === record.revision &&
    expected.actor === actor &&
    expected.at === at &&
    (expected.value === undefined || isJsonEqual(expected.value, record.value))
  );
}
