import { nameSchema, type Pin, type WorkspaceRecord } from '#/core/api/record.ts';
import { LIMITS, type Command, type JournalEvent } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { toDeskError } from '#/core/utils/errors.ts';

/** Reads the current revision of each key from the server. Missing records have no entry. */
export async function readRecords(
  { call }: Workspace,
  requestedKeys: Iterable<string>,
  { values }: { values: boolean },
): Promise<Map<string, WorkspaceRecord>> {
  // Another client may have stored a pin that no record could have as its key.
  const keys = [...new Set(requestedKeys)].filter((key) => nameSchema.safeParse(key).success);
  const found = new Map<string, WorkspaceRecord>();
  let batchSize: number = LIMITS.batchKeys;
  for (let offset = 0; offset < keys.length;) {
    const batch = keys.slice(offset, offset + batchSize);
    try {
      const { records } = await call('batch', { keys: batch, values });
      for (const record of records) found.set(record.key, record);
      offset += batch.length;
    } catch (error) {
      if (toDeskError(error).code !== 'too_large' || batch.length === 1) throw error;
      batchSize = Math.ceil(batch.length / 2);
    }
  }
  return found;
}

/** Returns the event that wrote the record's current revision, if the record exists. */
export async function readCurrentEvent(
  { call }: Workspace,
  key: string,
): Promise<JournalEvent | undefined> {
  return (await call('history', { key, limit: 1 })).events[0];
}

/** Returns the events of up to `count` revisions, from `pin.revision` downward. */
export async function readHistory(
  { call }: Workspace,
  { key, revision }: Pin,
  count: number,
  signal?: AbortSignal,
): Promise<JournalEvent[]> {
  const events: JournalEvent[] = [];
  let page = await call('history', { key, revision, limit: count }, signal);
  // A page can be cut short, and a service that ignores `revision` starts at the newest one.
  for (;;) {
    events.push(...page.events.filter(({ record }) => record.revision <= revision));
    if (events.length >= count || page.next_cursor === null) return events.slice(0, count);
    page = await call('history', { key, before: page.next_cursor }, signal);
  }
}

/** Returns the event that wrote `pin.revision`, if there is one. */
export async function readRevision(
  workspace: Workspace,
  pin: Pin,
  signal?: AbortSignal,
): Promise<JournalEvent | undefined> {
  const [event] = await readHistory(workspace, pin, 1, signal);
  return event?.record.revision === pin.revision ? event : undefined;
}

/** If this actor's `request_id` has committed, returns its event and the revision it replaced. */
export async function readOwnWrite(
  workspace: Workspace,
  { key, expected_revision, request_id }: Omit<Command, 'value'>,
): Promise<{ event: JournalEvent; base?: JournalEvent['record'] } | undefined> {
  const [event, base] = await readHistory(workspace, { key, revision: expected_revision + 1 }, 2);
  const isOwn =
    event?.record.revision === expected_revision + 1 &&
    event.actor === workspace.principal.actor &&
    event.request_id === request_id;
  return isOwn ? { event, base: base?.record } : undefined;
}
