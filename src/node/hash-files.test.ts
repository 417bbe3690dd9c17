import { createHash } from 'node:crypto';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createTempDirectory } from '#/testing/temp-directory.ts';
import { createFileHasher } from './hash-files.ts';

test('hashes files that are larger and smaller than the shared read buffer', async () => {
  const directory = createTempDirectory();
  const [files, expected] = [new Map(), new Map()];
  for (const size of [2 ** 18 + 1, 2 ** 18, 2 ** 18 - 1, 1, 0]) {
    const [name, bytes] = [`${size}.txt`, Buffer.alloc(size, String(size))];
    writeFileSync(join(directory, name), bytes);
    files.set(name, join(directory, name));
    expected.set(name, createHash('sha256').update(bytes).digest('hex'));
  }
  expect(await createFileHasher()(files)).toEqual(expected);
});

test('refuses a file that changes while it is read', async () => {
  const path = join(createTempDirectory(), 'large.txt');
  writeFileSync(path, 'a'.repeat(2 ** 20));
  utimesSync(path, 0, 1e9);
  // Each read then exceeds the time slice, so `onProgress` runs between reads.
  let now = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (now += 1000));
  onTestFinished(() => clock.mockRestore());

  const hashFiles = createFileHasher(() => writeFileSync(path, 'b', { flag: 'r+' }));
  await expect(hashFiles(new Map([['large.txt', path]]))).rejects.toThrow(
    'Could not read large.txt: it changed while it was being read.',
  );
});
