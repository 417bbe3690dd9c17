import { createStore } from 'zustand';
import type { DeskError } from '#/core/utils/errors.ts';
import { isPending, type OutboxEntry } from './outbox-entry.ts';
import type { OutboxStorage } from './outbox-storage.ts';

export interface OutboxState {
  /** Oldest first. */
  entries: OutboxEntry[];
  /** By entry id, why the last attempt left the entry pending. */
  errors: Partial<Record<string, DeskError>>;
  /** Whether the browser refused to store the latest change, so that a reload would lose it. */
  isStorageFull: boolean;
}

/** Mirrors the stored entries of all tabs in a zustand store, which components subscribe to. */
export class OutboxQueue {
  readonly store = createStore<OutboxState>(() => ({
    entries: [],
    errors: {},
    isStorageFull: false,
  }));
  readonly #storage: OutboxStorage;

  constructor(storage: OutboxStorage, signal: AbortSignal) {
    this.#storage = storage;
    for (const id of storage.listIds()) this.reload(id);
    storage.subscribe((id) => this.reload(id), signal);
  }

  get entries(): OutboxEntry[] {
    return this.store.getState().entries;
  }

  getEntry(id: string): OutboxEntry | undefined {
    return this.entries.find((entry) => entry.id === id);
  }

  getPendingEntry(id: string): OutboxEntry | undefined {
    const entry = this.getEntry(id);
    return entry && isPending(entry) ? entry : undefined;
  }

  /** Reads the entry from storage, where another tab may have finished or cancelled it. */
  reload(id: string): OutboxEntry | undefined {
    const entry = this.#storage.read(id);
    this.#setEntry(id, entry);
    return entry;
  }

  save(entry: OutboxEntry): void {
    const isStorageFull = !this.#storage.write(entry);
    this.#setEntry(entry.id, entry, { isStorageFull });
  }

  /** Updates this tab only. Storing a large batch after each of its steps would be quadratic. */
  showProgress(entry: OutboxEntry): void {
    this.#setEntry(entry.id, entry);
  }

  setError(id: string, error: DeskError | undefined): void {
    this.store.setState(({ errors }) => ({ errors: { ...errors, [id]: error } }));
  }

  remove(id: string): void {
    this.#storage.remove(id);
    this.#setEntry(id, undefined);
  }

  /** Resolves to the finished entry, or to undefined if it was removed. */
  waitUntilFinished(id: string): Promise<OutboxEntry | undefined> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (this.getPendingEntry(id)) return;
        unsubscribe();
        resolve(this.getEntry(id));
      };
      const unsubscribe = this.store.subscribe(check);
      check();
    });
  }

  #setEntry(id: string, entry: OutboxEntry | undefined, state?: Partial<OutboxState>): void {
    const entries = this.entries.filter((other) => other.id !== id).concat(entry ?? []);
    this.store.setState({ ...state, entries: entries.sort((a, b) => a.createdAt - b.createdAt) });
  }
}
