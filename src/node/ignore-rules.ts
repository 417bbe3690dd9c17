import { existsSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import type { IgnoreFile } from '#/core/manifests/directory.ts';
import { MANIFEST_LIMITS } from '#/core/manifests/manifest.ts';
import { readTextFile } from './files.ts';
import { isDirectoryIgnored, listIgnoredPaths } from './git.ts';

export function isRepositoryRoot(directory: string): boolean {
  return existsSync(join(directory, '.git'));
}

/** Returns the directories from the repository root down to `directory`; none outside a repository. */
export function listRepositoryAncestors(directory: string): string[] {
  if (isRepositoryRoot(directory)) return [directory];
  const parent = dirname(directory);
  const ancestors = parent === directory ? [] : listRepositoryAncestors(parent);
  return ancestors.length > 0 ? [...ancestors, directory] : [];
}

/**
 * Returns the absolute NFC paths that git ignores under `directory`. Returns undefined outside a
 * repository, and if `directory` is itself ignored: selecting it explicitly overrides that rule.
 */
export async function queryIgnoredPaths(directory: string): Promise<Set<string> | undefined> {
  const depth = listRepositoryAncestors(directory).length;
  if (depth === 0 || (depth > 1 && (await isDirectoryIgnored(directory)))) return undefined;
  const paths = await listIgnoredPaths(directory);
  return new Set(paths.map((path) => resolve(directory, path).normalize()));
}

/** Reads the ignore files above `directory`, lowest precedence first, for use without git. */
export async function readOuterIgnoreFiles(directory: string): Promise<IgnoreFile[]> {
  const files: IgnoreFile[] = [];
  for (const [depth, ancestor] of listRepositoryAncestors(directory).slice(0, -1).entries()) {
    const prefix = `${relative(ancestor, directory).split(sep).join('/')}/`;
    for (const name of depth === 0 ? ['.git/info/exclude', '.gitignore'] : ['.gitignore']) {
      const path = join(ancestor, name);
      if (!existsSync(path)) continue;
      files.push({ text: await readTextFile(path, MANIFEST_LIMITS.fileBytes), prefix });
    }
  }
  return files;
}
