import { lock } from 'proper-lockfile';
import { delay } from '#/core/utils/delay.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { createFileError } from './files.ts';
import { readKeyFile, writeKeyFile, type KeyState } from './key-file.ts';

/** The persistent state of a key rotation. */
export interface KeyStore {
  load(): Promise<KeyState>;
  save(keyState: KeyState): Promise<void>;
  /** Runs `task` under a lock that is shared between processes. */
  runExclusive<Result>(task: () => Promise<Result>): Promise<Result>;
}

const LOCK = { staleMs: 5000, timeoutMs: 30_000, pollIntervalMs: 50 };

export function createFileKeyStore(path: string): KeyStore {
  return {
    load: () => readKeyFile(path),
    save: (keyState) => writeKeyFile(path, keyState),
    async runExclusive(task) {
      const release = await acquireLock(path);
      try {
        return await task();
      } finally {
        // A failed release is harmless, because the lock expires after `staleMs`.
        await release().catch(() => undefined);
      }
    },
  };
}

// The library's `retries` option would also retry permanent errors, such as a read-only directory.
async function acquireLock(path: string): Promise<() => Promise<void>> {
  for (let waitedMs = 0; waitedMs < LOCK.timeoutMs; waitedMs += LOCK.pollIntervalMs) {
    try {
      // A lost lock must not crash a rotation. Each save compares the stored state first.
      return await lock(path, { stale: LOCK.staleMs, onCompromised: () => undefined });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED')
        throw createFileError('lock', path, error);
      await delay(LOCK.pollIntervalMs);
    }
  }
  throw new DeskError('rotation_failed', `Another process is still rotating the key in ${path}.`);
}
