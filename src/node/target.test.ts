import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { generateKey } from '#/core/api/key-format.ts';
import { resolveDataDirectory } from './data-directory.ts';
import { writeKeyFile } from './key-file.ts';
import { resolveTarget } from './target.ts';

const data = await mkdtemp(join(tmpdir(), 'target-'));
const [ownerKey, fileKey, key] = [generateKey().key, generateKey().key, generateKey().key];
const keyFile = join(data, 'agent.key');
const url = 'https://desk.example';
await writeKeyFile(resolveDataDirectory(data).keyFile, { key: ownerKey });
await writeKeyFile(keyFile, { key: fileKey });
afterAll(() => rm(data, { recursive: true }));

test.each([
  ['the owner key and the local server', {}, { key: ownerKey, url: 'http://127.0.0.1:4870' }],
  ['the owner key when variables are empty', { url: '', key: '', keyFile: '' }, { key: ownerKey }],
  ['the variable before the owner key', { key: ` ${key}\n` }, { key, keyFile: undefined }],
  ['a key file before the variable', { key, keyFile }, { key: fileKey, keyFile }],
  ['a foreign key with a URL', { key: 'other-1', url }, { key: 'other-1', url }],
  ['a base path', { key, url: `${url}/team/v1/` }, { url: `${url}/team` }],
])('resolves %s', async (_, options, expected) => {
  expect(await resolveTarget({ data, ...options }, 'person')).toMatchObject(expected);
});

test.each([
  ['the owner key for another URL', { url }, 'requires an explicit key'],
  ['a foreign key for the default URL', { key: 'other-1' }, 'not a Handoff Desk key'],
  ['a key with a line break in it', { key: `${key}\nx`, url }, 'one key and nothing else'],
  ['a URL with no scheme', { key, url: 'localhost:4870' }, 'must start with http'],
  ['a sign-in link', { key, url: `${url}/#key=${key}` }, 'must not contain'],
  ['an empty data directory', { data: join(data, 'absent') }, 'handoff-desk serve'],
])('refuses %s', async (_, options, reason) => {
  const { message } = await resolveTarget({ data, ...options }, 'person').catch((error) => error);
  expect(message).toContain(reason);
  expect(message).not.toContain('hd_');
});

test('never gives an agent the owner key', async () => {
  await expect(resolveTarget({ data }, 'agent')).rejects.toThrow('a key of its own');
});
