import { open, realpath } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { z } from 'zod';
import { ROUTES } from '#/core/api/wire.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { createFileError, readTextFile } from './files.ts';

const MAX_BYTES = 1024 * 1024;

/** Accepts other services' key formats, but rejects a quoted key and `NAME=key`. */
export const keySchema = z.string().regex(/^[\w.~+/:|-]+=*$/);
const principalSchema = ROUTES.workspace.response.shape.principal;

const rotationSchema = z.object({
  candidate: keySchema,
  operation_id: z.string(),
  request_id: z.string(),
  principal: principalSchema,
});

const keyStateSchema = z.object({
  key: keySchema,
  /** The principal of `key`, as verified by the last rotation. */
  principal: principalSchema.optional(),
  completed: z.array(z.object({ operation_id: z.string(), credential_id: z.string() })).optional(),
  pending: rotationSchema.optional(),
  /** No longer sent, but a delayed request can activate any of these while `key` is valid. */
  abandoned: z.array(rotationSchema).optional(),
});

/** A key file contains only the key until the first rotation, and this JSON afterwards. */
export type KeyState = z.output<typeof keyStateSchema>;
export type PendingRotation = NonNullable<KeyState['pending']>;

/** Returns every key that may be the active one, the current key first. */
export function listStoredKeys({ key, pending, abandoned = [] }: KeyState): string[] {
  const rotations = pending ? [pending, ...abandoned] : abandoned;
  return [key, ...rotations.map(({ candidate }) => candidate)];
}

export async function readKeyFile(path: string): Promise<KeyState> {
  const text = (await readTextFile(resolve(path), MAX_BYTES)).trim();
  try {
    return keyStateSchema.parse(text.startsWith('{') ? JSON.parse(text) : { key: text });
  } catch {
    // The parser's own message would quote the file.
    const issue = text
      ? 'must contain one key and nothing else: no name, quotes or comment'
      : 'is empty';
    throw new DeskError('misconfigured', `The key file ${path} ${issue}.`);
  }
}

/** Replaces the file atomically with mode 0600, and returns once the change is durable. */
export async function writeKeyFile(path: string, keyState: KeyState): Promise<void> {
  const { default: writeFileAtomic } = await import('write-file-atomic');
  const { key, ...rotation } = keyState;
  const text = Object.values(rotation).some(Boolean) ? JSON.stringify(keyState, null, 2) : key;
  try {
    await writeFileAtomic(path, `${text}\n`, { mode: 0o600 });
    await syncDirectory(dirname(await realpath(path)));
  } catch (error) {
    throw createFileError('write the key file', path, error);
  }
}

/** A rename survives power loss only after an fsync of its directory, which Windows lacks. */
async function syncDirectory(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const directory = await open(path, 'r');
  await directory.sync().finally(() => directory.close());
}
