import type { z } from 'zod';
import type { Principal } from '#/core/api/wire.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import {
  getUserStoragePrefix,
  listStorageKeys,
  readStorageItem,
  writeStorageItem,
} from '#/dashboard/lib/storage.ts';

/** Typed text that the server does not have yet, kept for each workspace and actor. */
export interface DraftStorage {
  read<Schema extends z.ZodType>(name: string, schema: Schema): z.output<Schema> | undefined;
  /** Credentials are masked first. Returns false if the storage is full or disabled. */
  write(name: string, draft: unknown): boolean;
  remove(name: string): void;
  names(): string[];
  /** Removes every draft, and stops forms in other tabs from storing theirs again. */
  clear(): void;
  /** Whether this change in another tab is part of a `clear`. */
  isClearing(event: StorageEvent): boolean;
}

export function createDraftStorage(principal: Principal): DraftStorage {
  const prefix = `${getUserStoragePrefix(principal)}draft/`;
  return {
    read(name, schema) {
      try {
        return schema.parse(JSON.parse(readStorageItem(prefix + name) ?? ''));
      } catch {
        return undefined;
      }
    },
    write: (name, draft) => writeStorageItem(prefix + name, JSON.stringify(maskCredentials(draft))),
    remove: (name) => void writeStorageItem(prefix + name, undefined),
    names: () => listStorageKeys(prefix).map((name) => name.slice(prefix.length)),
    clear() {
      // An empty value signals the clear to other tabs, and can be written to a full storage.
      for (const name of listStorageKeys(prefix)) {
        writeStorageItem(name, '');
        writeStorageItem(name, undefined);
      }
    },
    isClearing: ({ key, newValue }) => newValue === '' && Boolean(key?.startsWith(prefix)),
  };
}
