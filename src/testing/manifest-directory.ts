import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** Writes `files`, keyed by relative path, and returns `directory`. */
export function writeFiles(directory: string, files: Record<string, string | Uint8Array>): string {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
  return directory;
}

export const WORK = {
  'reports/restore.md': 'Restored in 38 minutes.\n',
  'reports/café 報告.csv': 'table,rows\n',
  Makefile: 'all:\n',
};

/** Builds a manifest of `files` independently of the code under test. */
export function buildManifest(files: Record<string, string> = WORK) {
  const sha256 = (content: string) => createHash('sha256').update(content).digest('hex');
  return {
    schema: 'handoff-manifest/1',
    expected_revision: 7,
    files: Object.fromEntries(Object.entries(files).map(([path, text]) => [path, sha256(text)])),
    items: [
      { id: 'restore-test', status: 'done', evidence: Object.keys(files).slice(0, 1) },
      { id: 'announce', status: 'todo', evidence: [] },
    ],
    brief: { goal: 'Prove that the backup restores.' },
  };
}

export const MATCH = { verified: true, executed: false, done: 1, todo: 1, remaining: ['announce'] };
