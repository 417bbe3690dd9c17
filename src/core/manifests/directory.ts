import { DeskError } from '#/core/utils/errors.ts';

/** A directory on disk or in a browser. Nothing is listed or read until it is asked for. */
export interface Directory<File> {
  list(): Promise<DirectoryEntry<File>[]>;
  readText(file: File): Promise<string>;
  /** Returns why `file` cannot be opened, or undefined if it can. */
  getReadError?(file: File): string | undefined;
  /** Returns a predicate on entry names, or undefined if the ignore files must be read instead. */
  queryGitIgnore?(): Promise<((name: string) => boolean) | undefined>;
  /** Reads the ignore files above this directory, lowest precedence first. */
  readOuterIgnoreFiles?(): Promise<IgnoreFile[]>;
}

export interface IgnoreFile {
  text: string;
  /** The path from the file's directory to the listed directory, such as `src/app/`. */
  prefix: string;
}

export type DirectoryEntry<File> = { name: string } & (
  | { file: File }
  | { directory: Directory<File>; isLink?: boolean }
  /** An entry that cannot be read. It counts as missing, or is an error if `isForbidden`. */
  | { unusable: string; isForbidden?: boolean }
);

/** Files by their path in the manifest. */
export type FileSet<File> = Map<string, File>;

/** Finds the named files, listing only the directories on the way to them. */
export async function locateFiles<File>(
  root: Directory<File>,
  paths: string[],
): Promise<FileSet<File>> {
  const listings = new Map<Directory<File>, Map<string, DirectoryEntry<File>>>();
  async function findChild(
    directory: Directory<File>,
    name: string,
  ): Promise<DirectoryEntry<File> | undefined> {
    if (!listings.has(directory)) listings.set(directory, indexByName(await directory.list()));
    return listings.get(directory)?.get(name);
  }

  const files: FileSet<File> = new Map();
  for (const path of paths) {
    let entry: DirectoryEntry<File> | undefined = { name: '', directory: root };
    for (const name of path.split('/')) {
      entry = entry && 'directory' in entry ? await findChild(entry.directory, name) : undefined;
      if (entry && 'unusable' in entry && entry.isForbidden) {
        throw new DeskError('not_allowed', `${path}: ${entry.unusable}`, { file: path });
      }
    }
    if (entry && 'file' in entry) files.set(path, entry.file);
  }
  return files;
}

/** Indexes entries by NFC name. If two names normalize alike, the one already in NFC wins. */
export function indexByName<File>(
  entries: DirectoryEntry<File>[],
): Map<string, DirectoryEntry<File>> {
  const entriesByName = new Map<string, DirectoryEntry<File>>();
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const name = entry.name.normalize();
    if (name === entry.name || !entriesByName.has(name)) entriesByName.set(name, entry);
  }
  return entriesByName;
}

export interface Skipped {
  /** A directory's path ends with a slash, and includes everything in it. */
  path: string;
  reason: string;
}

export interface SelectedFiles<File> {
  files: FileSet<File>;
  skipped: Skipped[];
}
