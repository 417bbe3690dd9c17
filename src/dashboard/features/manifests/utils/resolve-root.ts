import type { HashFiles } from '#/core/manifests/check.ts';
import { locateFiles, type Directory } from '#/core/manifests/directory.ts';
import type { Manifest } from '#/core/manifests/manifest.ts';
import { listParentDirectories } from '#/core/manifests/paths.ts';
import { DeskError } from '#/core/utils/errors.ts';
import {
  buildFileTree,
  getSelectionRoot,
  toDirectory,
  type FileSelection,
  type SelectedFile,
} from './file-selection.ts';

type SelectedDirectory = Directory<SelectedFile>;

/**
 * Maps a selection onto the paths in `files`. It may be the manifest's root directory, one of its
 * subdirectories, several entries of the root, or individual files.
 */
export async function resolveRoot(
  selection: FileSelection,
  files: Manifest['files'],
  hashFiles: HashFiles<SelectedFile>,
): Promise<SelectedDirectory> {
  const { entries, label } = selection;
  const paths = Object.keys(files);
  if (entries.every((entry) => 'file' in entry)) return mapFilesByName(entries, paths);

  const directory = getSelectionRoot(selection);
  const name = label.normalize();
  const prefixes = [...new Set(paths.flatMap(listParentDirectories))].filter((prefix) =>
    `/${prefix}`.endsWith(`/${name}/`),
  );
  if (entries.length > 1 || prefixes.length === 0) return directory;
  if ((await locateFiles(directory, paths)).size === paths.length) return directory;

  // Hashes select the prefix, because paths are ambiguous: the root may be named like one of its
  // subdirectories, and both may contain a README.md.
  let best = { prefix: '', matchCount: -1, fileCount: 0 };
  for (const prefix of [...prefixes, '']) {
    const located = await locateFiles(mountDirectory(directory, prefix), paths);
    const hashes = [...(await hashFiles(located))];
    const matchCount = hashes.filter(([path, hash]) => files[path] === hash).length;
    if ((matchCount - best.matchCount || located.size - best.fileCount) > 0) {
      best = { prefix, matchCount, fileCount: located.size };
    }
  }
  const outsidePath = paths.find((path) => !path.startsWith(best.prefix));
  if (outsidePath)
    throw createSelectionError(`${outsidePath} is outside the subdirectory ${name}.`);
  return mountDirectory(directory, best.prefix);
}

/** Returns a root that contains only `directory`, at `prefix`. */
function mountDirectory(directory: SelectedDirectory, prefix: string): SelectedDirectory {
  return prefix
    .split('/')
    .slice(0, -1)
    .reduceRight((child, name) => toDirectory(() => [{ name, directory: child }]), directory);
}

function mapFilesByName(
  entries: { name: string; file: SelectedFile }[],
  paths: string[],
): SelectedDirectory {
  const pathsByName = Map.groupBy(paths, (path) => path.slice(path.lastIndexOf('/') + 1));
  const tree = buildFileTree(
    entries.map(({ name, file }) => {
      const [path = name, otherPath] = pathsByName.get(name.normalize()) ?? [];
      if (otherPath) throw createSelectionError(`${name} could be ${path} or ${otherPath}.`);
      return [path, file];
    }),
  );
  return toDirectory(() => tree);
}

function createSelectionError(cause: string): DeskError {
  const message = `${cause} Choose the directory that the manifest was made from.`;
  return new DeskError('invalid_request', message);
}
