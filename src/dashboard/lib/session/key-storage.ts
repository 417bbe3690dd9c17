import { readStorageItem, STORAGE_PREFIX, writeStorageItem } from '#/dashboard/lib/storage.ts';

const STORAGE_KEY = `${STORAGE_PREFIX}key`;

/** Returns this tab's key, or else the key remembered on this device. */
export function getStoredKey(): string | undefined {
  return readStorageItem(STORAGE_KEY, 'sessionStorage') ?? readStorageItem(STORAGE_KEY);
}

export function isRemembered(key: string): boolean {
  return readStorageItem(STORAGE_KEY) === key;
}

export function storeKey(key: string, { remember }: { remember: boolean }): void {
  // The key is written before it is removed elsewhere, because a missing key triggers sign-out.
  writeStorageItem(STORAGE_KEY, key, remember ? 'localStorage' : 'sessionStorage');
  if (remember) writeStorageItem(STORAGE_KEY, undefined, 'sessionStorage');
  else if (isRemembered(key)) writeStorageItem(STORAGE_KEY, undefined);
}

/** Deletes `key` from both storage areas, or every stored key if `key` is omitted. */
export function deleteStoredKey(key?: string): void {
  for (const area of ['sessionStorage', 'localStorage'] as const) {
    if (!key || readStorageItem(STORAGE_KEY, area) === key)
      writeStorageItem(STORAGE_KEY, undefined, area);
  }
}

/** Returns the key in `#key=…`, and removes it from the URL and the history entry. */
export function extractKeyFromUrl(): string | undefined {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (key === null) return undefined;
  history.replaceState(history.state, '', location.pathname + location.search);
  return key.trim() || undefined;
}
