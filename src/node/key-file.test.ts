import { lstat, mkdtemp, readFile, rm, stat, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { generateKey } from '#/core/api/key-format.ts';
import { readKeyFile, writeKeyFile } from './key-file.ts';

const { key } = generateKey();
const directory = await mkdtemp(join(tmpdir(), 'key-file-'));
const path = join(directory, 'agent.key');
afterAll(() => rm(directory, { recursive: true }));

test.each([
  ['no line ending', key],
  ['CRLF and blank lines', `\r\n  ${key} \r\n\r\n`],
  ['a byte order mark', `\ufeff${key}\n`],
  ['UTF-16', Buffer.from(`\ufeff${key}\r\n`, 'utf16le')],
])('reads a key saved with %s', async (_, content) => {
  await writeFile(path, content);
  expect(await readKeyFile(path)).toEqual({ key });
});

test.each([
  ['nothing', '\n', 'is empty'],
  ['a variable name', `RSI_DATABASE_KEY=${key}`, 'one key and nothing else'],
  ['quotes', `"${key}"`, 'one key and nothing else'],
  ['two keys', `${key}\n${key}`, 'one key and nothing else'],
  ['broken JSON', `{"key": ${key}}`, 'one key and nothing else'],
  ['megabytes', key.repeat(20_000), 'larger than the limit'],
])('refuses a file with %s, without quoting it', async (_, content, reason) => {
  await writeFile(path, content);
  const { message } = await readKeyFile(path).catch((error) => error);
  expect(message).toContain(reason);
  expect(message).not.toContain('hd_');
});

test('names a missing file and a directory', async () => {
  await expect(readKeyFile(join(directory, 'absent'))).rejects.toThrow(/absent: no such file/);
  await expect(readKeyFile(directory)).rejects.toThrow('it is a directory');
});

test('writes through a link, and makes a readable file private', async () => {
  const [target, link] = [join(directory, 'target'), join(directory, 'link')];
  await writeFile(target, 'old', { mode: 0o644 });
  await symlink(target, link);
  await writeKeyFile(link, { key });
  expect((await lstat(link)).isSymbolicLink()).toBe(true);
  expect(await readFile(target, 'utf8')).toBe(`${key}\n`);
  expect((await stat(target)).mode & 0o777).toBe(0o600);
});
