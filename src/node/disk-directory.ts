import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  realpathSync,
  statSync,
  type Dirent,
} from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import type { Directory, DirectoryEntry } from '#/core/manifests/directory.ts';
import { MANIFEST_LIMITS } from '#/core/manifests/manifest.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { createFileError, readTextFile } from './files.ts';
import { isRepositoryRoot, queryIgnoredPaths, readOuterIgnoreFiles } from './ignore-rules.ts';

/** A directory whose files are identified by their real paths, which are all inside it. */
export type DiskDirectory = Directory<string> & { path: string };

type GetIgnoredPaths = () => Promise<Set<string> | undefined>;

interface DirectoryTree {
  root: string;
  onGitError?: (message: string) => void;
}

/** If git fails in a repository, `onGitError` is called and the ignore files are read instead. */
export function openDirectory(
  path: string,
  onGitError?: DirectoryTree['onGitError'],
): DiskDirectory {
  let root: string;
  try {
    root = realpathSync(path);
  } catch (error) {
    throw createFileError('open', path, error);
  }
  if (!statSync(root).isDirectory()) {
    throw new DeskError('unreadable_file', `${path} is not a directory.`);
  }
  return createDirectory({ root, onGitError }, root);
}

export function isInside(root: string, path: string): boolean {
  const relativePath = relative(root, path);
  return !isAbsolute(relativePath) && relativePath.split(sep)[0] !== '..';
}

function createDirectory(
  tree: DirectoryTree,
  path: string,
  getParentIgnoredPaths?: GetIgnoredPaths,
): DiskDirectory {
  let ignoredPaths: ReturnType<GetIgnoredPaths> | undefined;
  // One git query per repository: a submodule or a nested clone has its own rules.
  const getIgnoredPaths: GetIgnoredPaths = () =>
    (ignoredPaths ??=
      getParentIgnoredPaths && !isRepositoryRoot(path)
        ? getParentIgnoredPaths()
        : queryIgnoredPaths(path).catch(
            (error: unknown) => void tree.onGitError?.(toDeskError(error).message),
          ));

  return {
    path,
    readText,
    getReadError,
    readOuterIgnoreFiles: () => readOuterIgnoreFiles(path),
    async queryGitIgnore() {
      const ignored = await getIgnoredPaths();
      return ignored && ((name) => ignored.has(join(path, name).normalize()));
    },
    async list() {
      try {
        return readdirSync(path, { withFileTypes: true }).map((dirent) =>
          toDirectoryEntry(tree, path, dirent, getIgnoredPaths),
        );
      } catch (error) {
        throw createFileError('list', relative(tree.root, path) || path, error);
      }
    },
  };
}

function toDirectoryEntry(
  tree: DirectoryTree,
  parent: string,
  dirent: Dirent,
  getIgnoredPaths: GetIgnoredPaths,
): DirectoryEntry<string> {
  const { name } = dirent;
  const isLink = dirent.isSymbolicLink();
  let path = join(parent, name);
  if (isLink) {
    if (!existsSync(path)) return { name, unusable: 'It is a broken symbolic link.' };
    path = realpathSync(path);
    if (!isInside(tree.root, path)) {
      return { name, unusable: 'A symbolic link points outside the directory.', isForbidden: true };
    }
  }
  const target = isLink ? statSync(path) : dirent;
  if (target.isDirectory())
    return { name, directory: createDirectory(tree, path, getIgnoredPaths), isLink };
  // Reading a pipe or a device could block forever.
  return target.isFile() ? { name, file: path } : { name, unusable: 'It is not a regular file.' };
}

function readText(path: string): Promise<string> {
  return readTextFile(path, MANIFEST_LIMITS.fileBytes);
}

function getReadError(path: string): string | undefined {
  try {
    closeSync(openSync(path, 'r'));
    return undefined;
  } catch (error) {
    return createFileError('read', 'it', error).message;
  }
}
