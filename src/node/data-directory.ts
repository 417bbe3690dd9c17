import { mkdir } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import envPaths from 'env-paths';
import { createFileError } from './files.ts';

export interface DataDirectory {
  path: string;
  /** The owner key of the workspace that the first start created. */
  keyFile: string;
  sampleKeyFile: string;
}

/** Computes paths without touching the disk. `dataOption` is `--data` or HANDOFF_DESK_DATA. */
export function resolveDataDirectory(dataOption?: string): DataDirectory {
  const path = resolve(dataOption || envPaths('handoff-desk', { suffix: '' }).data);
  return { path, keyFile: join(path, 'owner.key'), sampleKeyFile: join(path, 'sample.key') };
}

export async function createDataDirectory(dataOption?: string): Promise<DataDirectory> {
  const directory = resolveDataDirectory(dataOption);
  await mkdir(directory.path, { recursive: true, mode: 0o700 }).catch((error: unknown) => {
    throw createFileError('create the data directory', directory.path, error);
  });
  return directory;
}
