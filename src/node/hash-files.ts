import { createHash, hash } from 'node:crypto';
import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { setImmediate } from 'node:timers/promises';
import type { HashFiles } from '#/core/manifests/check.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { createFileError } from './files.ts';

const CHUNK_BYTES = 256 * 1024;
const TIME_SLICE_MS = 20;

/**
 * Reads synchronously into one buffer, because the thread pool costs more than hashing a small
 * file. It yields every `TIME_SLICE_MS`, so that an MCP server stays responsive.
 */
export function createFileHasher(
  onProgress?: (hashedCount: number, files: number) => void,
): HashFiles<string> {
  return async (files) => {
    const hashes = new Map<string, string>();
    const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
    let sliceDeadline = performance.now() + TIME_SLICE_MS;

    async function yieldToEventLoop(): Promise<void> {
      onProgress?.(hashes.size, files.size);
      await setImmediate();
      sliceDeadline = performance.now() + TIME_SLICE_MS;
    }

    async function hashFile(descriptor: number): Promise<string> {
      const { size, mtimeMs } = fstatSync(descriptor);
      let length = readSync(descriptor, buffer);
      // Most files fit in one read, for which an incremental hash takes a sixth longer.
      if (length === size && size < CHUNK_BYTES) return hash('sha256', buffer.subarray(0, length));

      const hasher = createHash('sha256');
      for (; length > 0; length = readSync(descriptor, buffer)) {
        hasher.update(buffer.subarray(0, length));
        if (performance.now() > sliceDeadline) await yieldToEventLoop();
      }
      // A write between two reads would produce the hash of content that the file never had.
      if (fstatSync(descriptor).mtimeMs !== mtimeMs) {
        throw new DeskError('unreadable_file', 'it changed while it was being read');
      }
      return hasher.digest('hex');
    }

    for (const [path, file] of files) {
      let descriptor: number | undefined;
      try {
        descriptor = openSync(file, 'r');
        hashes.set(path, await hashFile(descriptor));
      } catch (error) {
        throw createFileError('read', path, error);
      } finally {
        if (descriptor !== undefined) closeSync(descriptor);
      }
      if (performance.now() > sliceDeadline) await yieldToEventLoop();
    }
    return hashes;
  };
}
