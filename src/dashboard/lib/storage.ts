import type { Principal } from '#/core/api/wire.ts';
import { BASE_URL } from './base-urls.ts';

/** Includes the base path, because two deployments can share an origin. */
export const STORAGE_PREFIX = `handoff-desk:${BASE_URL.pathname}:`;

/** Returns the prefix of the storage keys of one actor in one workspace. */
export function getUserStoragePrefix({ workspace_id, actor }: Principal): string {
  return `${STORAGE_PREFIX}${workspace_id}/${actor}/`;
}

export type StorageArea = 'localStorage' | 'sessionStorage';

const listeners = new Set<() => void>();

/** Subscribes to storage changes from this tab and from other tabs. */
export function onStorageChange(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

const notify = (): void => listeners.forEach((listener) => listener());
window.addEventListener('storage', notify);

/** Keeps values that the browser refused to store, until the page unloads. */
const memoryFallback = new Map<string, string>();

export function readStorageItem(
  key: string,
  area: StorageArea = 'localStorage',
): string | undefined {
  try {
    return memoryFallback.get(area + key) ?? window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Removes the item if `text` is undefined. Returns false if storage is full or disabled. */
export function writeStorageItem(
  key: string,
  text: string | undefined,
  area: StorageArea = 'localStorage',
): boolean {
  memoryFallback.delete(area + key);
  try {
    if (text === undefined) window[area].removeItem(key);
    else window[area].setItem(key, text);
    return true;
  } catch {
    if (text !== undefined) memoryFallback.set(area + key, text);
    return false;
  } finally {
    notify();
  }
}

export function listStorageKeys(prefix: string): string[] {
  const memoryKeys = [...memoryFallback.keys()].map((key) => key.replace(/^localStorage/, ''));
  let storedKeys: string[] = [];
  try {
    storedKeys = Object.keys(localStorage);
  } catch {
    // Storage is disabled, so only `memoryFallback` has keys.
  }
  return [...new Set([...storedKeys, ...memoryKeys])].filter((key) => key.startsWith(prefix));
}
