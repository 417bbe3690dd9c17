import { existsSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { tmpdir, userInfo } from 'node:os';
import { join } from 'node:path';

const ROOT = join(tmpdir(), `handoff-desk-bench-${userInfo().username}`);
mkdirSync(ROOT, { recursive: true, mode: 0o700 });

const runDirectory = mkdtempSync(join(ROOT, 'run-'));
process.once('exit', () => rmSync(runDirectory, { recursive: true, force: true }));

/** Creates an empty directory that is deleted when the process exits. */
export const createTempDirectory = (): string => mkdtempSync(join(runDirectory, 'temp-'));

/** Returns a directory that is populated once per `version`. Older versions are deleted. */
export async function getCachedDirectory(
  name: string,
  version: string,
  populate: (directory: string) => Promise<unknown>,
): Promise<string> {
  const directory = join(ROOT, `${name}@${version}`);
  if (existsSync(directory)) return directory;

  console.error(`Preparing ${directory}`);
  for (const old of await readdir(ROOT)) {
    if (old.startsWith(`${name}@`)) await rm(join(ROOT, old), { recursive: true });
  }
  const stagingDirectory = createTempDirectory();
  await populate(stagingDirectory);
  await rename(stagingDirectory, directory);
  return directory;
}
