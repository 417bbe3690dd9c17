import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Creates a directory that is deleted after the test. Its name requires shell quoting. */
export function createTempDirectory(): string {
  const directory = mkdtempSync(join(tmpdir(), "handoff desk's "));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}
