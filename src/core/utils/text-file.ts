import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { DeskError } from './errors.ts';

/** Decodes UTF-8, or the encoding that a byte order mark names. Throws for a binary file. */
export function decodeTextFile(name: string, bytes: Uint8Array): string {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Reported below, as is a NUL.
  }
  throw new DeskError('unreadable_file', `${name} is not text. Save it as UTF-8 and try again.`);
}
