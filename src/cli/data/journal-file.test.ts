import { readFileSync } from 'node:fs';
import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { readJournal } from './journal-file.ts';

const exported = readFileSync('e2e/process/format-1/journal.jsonl', 'utf8');
const lines = exported.trimEnd().split('\n');

async function readEvents(content: string | Buffer) {
  const { journal } = await readJournal(Readable.from([Buffer.from(content)]));
  return Array.fromAsync(journal);
}

test.each([
  ['a BOM, CRLF and blank lines', `\uFEFF${lines.join('\r\n\r\n')}`],
  ['UTF-16, as PowerShell writes it', Buffer.from(`\uFEFF${exported}`, 'utf16le')],
])('reads an export with %s', async (_, content) => {
  expect(await readEvents(content)).toEqual(lines.slice(1, -1).map((line) => JSON.parse(line)));
});

test.each([
  ['no content', '', 'Unexpected end of file'],
  ['no checksum', lines.slice(0, -1).join('\n'), 'Unexpected end of file'],
  ['a truncated line', exported.slice(0, -100), `Line ${lines.length - 1} is not a valid line`],
  ['a missing event', lines.toSpliced(2, 1).join('\n'), 'is not a valid line'],
  ['a changed value', exported.replace('May', 'Mar'), 'checksum does not match'],
  ['trailing content', exported + exported, 'content after the checksum'],
  ['a newer version', exported.replace('"version":1', '"version":2'), 'A newer Handoff Desk'],
  ['another format', '{"key":"note"}\n', 'Line 1 is not a valid line'],
  ['an oversized line', 'x'.repeat(9_000_000), 'Line 1 is too long'],
])('rejects a file with %s', async (_, content, message) => {
  await expect(readEvents(content)).rejects.toThrow(message);
});
