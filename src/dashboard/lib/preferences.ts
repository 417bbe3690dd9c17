import { useMemo, useSyncExternalStore } from 'react';
import { z } from 'zod';
import type { Principal } from '#/core/api/wire.ts';
import { dedupeLabels } from '#/core/handoffs/labels.ts';
import { useWorkspace } from './session/session-context.ts';
import {
  getUserStoragePrefix,
  onStorageChange,
  readStorageItem,
  writeStorageItem,
} from './storage.ts';

const preferencesSchema = z.object({
  /** The user's review owner labels. Defaults to the actor's name. */
  myLabels: z.array(z.string()).optional(),
  acknowledgedWholeWorkspace: z.boolean().default(false),
  singleKeyShortcuts: z.boolean().default(true),
  showsAsWritten: z.boolean().default(false),
});

/** Stored per workspace and actor on this device. Preferences contain no record content. */
export type Preferences = z.output<typeof preferencesSchema>;

const getStorageKey = (principal: Principal): string =>
  `${getUserStoragePrefix(principal)}preferences`;

function parsePreferences(text = '{}'): Preferences {
  try {
    return preferencesSchema.parse(JSON.parse(text));
  } catch {
    return preferencesSchema.parse({});
  }
}

export function readPreferences(principal: Principal): Preferences {
  return parsePreferences(readStorageItem(getStorageKey(principal)));
}

export function updatePreferences(principal: Principal, changes: Partial<Preferences>): void {
  writeStorageItem(
    getStorageKey(principal),
    JSON.stringify({ ...readPreferences(principal), ...changes }),
  );
}

export function usePreferences(): [Preferences, (changes: Partial<Preferences>) => void] {
  const { principal } = useWorkspace();
  const text = useSyncExternalStore(onStorageChange, () =>
    readStorageItem(getStorageKey(principal)),
  );
  const preferences = useMemo(() => parsePreferences(text), [text]);
  return [preferences, (changes) => updatePreferences(principal, changes)];
}

export function useMyLabels(): string[] {
  const { actor } = useWorkspace().principal;
  const [{ myLabels }] = usePreferences();
  return myLabels?.length ? dedupeLabels(myLabels) : [actor];
}
