import type { Principal } from '#/core/api/wire.ts';
import {
  getUserStoragePrefix,
  listStorageKeys,
  readStorageItem,
  writeStorageItem,
} from '#/dashboard/lib/storage.ts';
import { getFailedSteps, isPending, outboxEntrySchema, type OutboxEntry } from './outbox-entry.ts';

/** How much finished work is kept, for undo and to recognize a draft that was already saved. */
const RETENTION = { ms: 7 * 24 * 60 * 60 * 1000, entryCount: 100, stepCount: 2000 };

/**
 * The outbox entries of one actor in one workspace. Each entry is its own localStorage item, so
 * tabs that add entries at the same time cannot overwrite each other's.
 */
export class OutboxStorage {
  readonly #prefix: string;

  constructor(principal: Principal) {
    this.#prefix = `${getUserStoragePrefix(principal)}outbox/`;
  }

  listIds(): string[] {
    return listStorageKeys(this.#prefix).map((name) => name.slice(this.#prefix.length));
  }

  read(id: string): OutboxEntry | undefined {
    try {
      return outboxEntrySchema.parse(JSON.parse(readStorageItem(this.#prefix + id) ?? ''));
    } catch {
      return undefined;
    }
  }

  /** Returns false if the storage is full or disabled. The entry then lasts until the page closes. */
  write(entry: OutboxEntry): boolean {
    return writeStorageItem(this.#prefix + entry.id, JSON.stringify(entry));
  }

  remove(id: string): void {
    writeStorageItem(this.#prefix + id, undefined);
  }

  /** Calls `listener` with the id of each entry that another tab changes. */
  subscribe(listener: (id: string) => void, signal: AbortSignal): void {
    const onStorage = ({ key }: StorageEvent): void => {
      if (key?.startsWith(this.#prefix)) listener(key.slice(this.#prefix.length));
    };
    window.addEventListener('storage', onStorage, { signal });
  }
}

/** Returns the entries beyond the retention limits. Pending and failed entries never expire. */
export function getExpiredEntries(entries: readonly OutboxEntry[], now: number): OutboxEntry[] {
  const finished = entries.filter((entry) => !isPending(entry) && !getFailedSteps(entry).length);
  let stepCount = 0;
  return finished.toReversed().filter(({ createdAt, steps }, index) => {
    const isExpired =
      now - createdAt > RETENTION.ms ||
      index >= RETENTION.entryCount ||
      stepCount > RETENTION.stepCount;
    stepCount += steps.length;
    return isExpired;
  });
}
