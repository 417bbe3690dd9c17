import type { Client } from '#/core/api/client.ts';
import { formatPin, type WorkspaceRecord } from '#/core/api/record.ts';
import { toRecord } from '#/core/api/to-record.ts';
import type { Command, JournalEvent } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { parseHandoff } from '#/core/handoffs/handoff.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';

type Identity = Pick<WorkspaceRecord, 'sequence' | 'actor' | 'at' | 'value'>;

/**
 * After a restore, revision numbers are reused, so the service would accept a write based on a
 * revision that no longer exists. This class records the identity of each revision that the agent
 * reads, and rejects such writes.
 */
export class RestoreGuard {
  readonly #identities = new Map<string, Identity>();

  /** Returns `workspace` with its responses recorded and its commands checked. */
  wrapWorkspace(workspace: Workspace): Workspace {
    const call: Client = async (name, input, signal) => {
      if (name === 'command') await this.#checkCommand(workspace, input as Command);
      const response = await workspace.call(name, input, signal);
      const { records = [], events = [], event } = response as ResponseItems;
      for (const record of records) this.#recordFirstRead(record);
      for (const item of events) this.#recordFirstRead(toRecord(item, item.actor));
      if (event) this.recordRead(toRecord(event, event.actor));
      return response;
    };
    return { ...workspace, call };
  }

  /** Call when the agent receives or writes the value, which replaces what it knew. */
  recordRead({ key, revision, sequence, actor, at, value }: WorkspaceRecord): void {
    // A timestamp distinguishes two writes. Without one, only the value can.
    const identity = { sequence, actor, at, value: at ? undefined : value };
    this.#identities.set(formatPin({ key, revision }), identity);
  }

  /** Listings and a save's own lookups do not show the agent a value, so they replace nothing. */
  #recordFirstRead(record: WorkspaceRecord): void {
    if (!this.#identities.has(formatPin(record))) this.recordRead(record);
  }

  async #checkCommand(workspace: Workspace, command: Command): Promise<void> {
    const target = { key: command.key, revision: command.expected_revision };
    const handoff = parseHandoff(command);
    const pins = [target, ...(handoff?.evidence ?? []), handoff?.corrects ?? []].flat();
    const expected = new Map(
      pins.flatMap((pin) => {
        const identity = this.#identities.get(formatPin(pin));
        return identity ? [[formatPin(pin), { ...identity, key: pin.key }]] : [];
      }),
    );
    const keys = expected.values().map(({ key }) => key);
    const values = expected.values().some(({ value }) => value !== undefined);
    const current = await readRecords(workspace, keys, { values });
    const replaced = [...current.values()].filter((record) => {
      const identity = expected.get(formatPin(record));
      return identity && !isSameWrite(identity, record);
    });
    if (replaced.length === 0) return;
    const message =
      `The workspace was restored from a backup, and ${replaced.map(formatPin).join(', ')} ` +
      'is not the revision that was read. Read it again with read_records.';
    if (!replaced.some(({ key }) => key === target.key)) throw new DeskError('stale_pins', message);
    throw new DeskError('revision_conflict', message, { current_revision: target.revision });
  }
}

interface ResponseItems {
  records?: WorkspaceRecord[];
  events?: JournalEvent[];
  event?: JournalEvent;
}

function isSameWrite(expected: Identity, actual: WorkspaceRecord): boolean {
  return (
    expected.sequence === actual.sequence &&
    expected.actor === actual.actor &&
    expected.at === actual.at &&
    (expected.value === undefined || isJsonEqual(expected.value, actual.value))
  );
}
