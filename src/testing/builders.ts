import type { Client } from '#/core/api/client.ts';
import { generateRequestId } from '#/core/api/ids.ts';
import type { JournalEvent } from '#/core/api/wire.ts';
import { DAY_MS } from '#/core/handoffs/expiry.ts';
import { formatHandoffKey, type Handoff } from '#/core/handoffs/handoff.ts';

export const getDateInDays = (days: number) => new Date(Date.now() + days * DAY_MS).toISOString();

/** A well-formed stored handoff, ready for review, that pins `spec` at revision 1. */
export function buildHandoff(id: string, changes: Partial<Handoff> = {}): Handoff {
  return {
    project: 'launch',
    id,
    summary: `Summary of ${id}`,
    reason: `Reason for ${id}`,
    next_step: `Next step of ${id}`,
    review_owner: 'reviewer',
    status: 'ready_for_review',
    evidence: [{ key: 'spec', revision: 1 }],
    expires_at: getDateInDays(30),
    contributed_by: 'agent',
    ...changes,
  };
}

/** A handoff, written by its `contributed_by`, or any record as `[key, value, actor?]`. */
export type Write = Handoff | [key: string, value: unknown, actor?: string];

const toKeyedWrite = (write: Write): [string, unknown, string?] =>
  Array.isArray(write) ? write : [formatHandoffKey(write), write, write.contributed_by];

/** The journal of these writes in order. Writing a key again makes its next revision. */
export function buildJournal(writes: Write[]): JournalEvent[] {
  const revisions = new Map<string, number>();
  return writes.map(toKeyedWrite).map(([key, value, actor = 'agent'], index) => {
    const revision = (revisions.get(key) ?? 0) + 1;
    revisions.set(key, revision);
    const at = new Date(Date.now() - (writes.length - index) * 60_000).toISOString();
    return {
      sequence: index + 1,
      actor,
      request_id: `seed-${index}`,
      at,
      record: { key, revision, value },
    };
  });
}

/** Arranges and inspects a workspace through the API, as one actor. */
export function createTestApi(client: Client) {
  const read = async (key: string) => (await client('batch', { keys: [key] })).records[0];
  return {
    read,
    readHandoff: async (id: string, project = 'launch') =>
      (await read(formatHandoffKey({ project, id })))?.value as Handoff,
    watermark: async () => (await client('events', { limit: 1 })).high_watermark,
    /** Writes the next revision, with none of the handoff rules. */
    async write(write: Write) {
      const [key, value] = toKeyedWrite(write);
      const expected_revision = (await read(key))?.revision ?? 0;
      return (
        await client('command', { key, value, expected_revision, request_id: generateRequestId() })
      ).event;
    },
  };
}
