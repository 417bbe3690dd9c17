import { z } from 'zod';
import { DeskError, parseInput } from '#/core/utils/errors.ts';
import { findUncoveredPaths, type UncoveredPaths } from './coverage.ts';
import { locateFiles, type Directory, type FileSet } from './directory.ts';
import { MANIFEST_SCHEMA, readManifest, revisionSchema, type Manifest } from './manifest.ts';

/** Returns each file's SHA-256 in lower-case hex, by path. */
export type HashFiles<File> = (files: FileSet<File>) => Promise<Map<string, string>>;

export type ManifestProblem =
  | { code: 'revision_changed'; expected: string; current: string }
  | { code: 'file_missing' | 'file_changed'; file: string };

/** `executed` is always false: nothing in the manifest or the directory is run. */
export type Verification = (
  | { verified: true; executed: false; done: number; todo: number; remaining: string[] }
  | { verified: false; executed: false; problems: ManifestProblem[] }
) & { not_covered?: UncoveredPaths };

const currentSchema = z.object({ revision: revisionSchema });

/** `revision` is the one that the caller has just read from the real source. */
export async function verifyManifest<File>(
  manifest: Manifest,
  revision: string | number,
  directory: Directory<File>,
  hashFiles: HashFiles<File>,
): Promise<Verification> {
  const current = String(parseInput(currentSchema, { revision }).revision);
  const expected = String(manifest.expected_revision);
  const paths = Object.keys(manifest.files);
  const hashes = await hashFiles(await locateFiles(directory, paths));
  const not_covered = await findUncoveredPaths(directory, paths);
  const coverage = not_covered && { not_covered };

  const problems: ManifestProblem[] = [];
  if (current !== expected) problems.push({ code: 'revision_changed', expected, current });
  for (const [file, hash] of Object.entries(manifest.files)) {
    if (!hashes.has(file)) problems.push({ code: 'file_missing', file });
    else if (hashes.get(file) !== hash) problems.push({ code: 'file_changed', file });
  }
  if (problems.length > 0) return { verified: false, executed: false, problems, ...coverage };

  const remaining = manifest.items.filter(({ status }) => status === 'todo').map(({ id }) => id);
  const todo = remaining.length;
  const done = manifest.items.length - todo;
  return { verified: true, executed: false, done, todo, remaining, ...coverage };
}

const NOT_HASHED = '0'.repeat(64);

/** The fields of a manifest other than its files, before validation. */
export interface Claims {
  expected_revision: unknown;
  items?: unknown;
  brief?: unknown;
}

/** Validates a manifest with placeholder hashes, so that errors surface before hashing. */
export function checkClaims(paths: string[], claims: Claims): Manifest {
  if (paths.length === 0) {
    throw new DeskError('invalid_manifest', 'The directory has no file that a manifest can name.');
  }
  const files = Object.fromEntries(paths.map((path) => [path, NOT_HASHED]));
  return readManifest({ schema: MANIFEST_SCHEMA, ...claims, files });
}

export async function createManifest<File>(
  files: FileSet<File>,
  claims: Claims,
  hashFiles: HashFiles<File>,
): Promise<Manifest> {
  const checked = checkClaims([...files.keys()], claims);
  return { ...checked, files: Object.fromEntries(await hashFiles(files)) };
}
