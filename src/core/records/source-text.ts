import { DeskError } from '#/core/utils/errors.ts';
import { decodeTextFile } from '#/core/utils/text-file.ts';
import { findLoss, parseJsonText } from './json-syntax.ts';

export const SOURCE_FORMATS = ['text', 'json'] as const;

/** A source's value as a person edits it. */
export interface SourceText {
  format: (typeof SOURCE_FORMATS)[number];
  text: string;
}

export function toSourceText(value: unknown): SourceText {
  return typeof value === 'string'
    ? { format: 'text', text: value }
    : { format: 'json', text: JSON.stringify(value, null, 2) };
}

/** Returns the value to store. Throws if JSON is invalid, or if parsing would lose data. */
export function toSourceValue({ format, text }: SourceText): unknown {
  if (format === 'text') return text;
  const value = parseJsonText('The content', text, 'invalid_request');
  const loss = findLoss(text);
  if (!loss) return value;
  const line = text.slice(0, loss.index).split('\n').length;
  throw new DeskError('invalid_request', `Line ${line} ${loss.description}.`);
}

export function readSourceFile(name: string, bytes: Uint8Array): SourceText {
  const text = decodeTextFile(name, bytes);
  if (!text.trim()) throw new DeskError('unreadable_file', `${name} is empty.`);
  return { format: /\.json$/i.test(name) ? 'json' : 'text', text };
}
