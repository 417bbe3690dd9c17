import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from './temp-directory.ts';

/** Writes a plain key file that is deleted after the test, and returns its path. */
export function createTempKeyFile(key: string): string {
  const path = join(createTempDirectory(), 'agent.key');
  writeFileSync(path, `${key}\n`);
  return path;
}
