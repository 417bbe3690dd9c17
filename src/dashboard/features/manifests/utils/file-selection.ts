import type { Directory, DirectoryEntry } from '#/core/manifests/directory.ts';
import { decodeTextFile } from '#/core/utils/text-file.ts';
import { yieldToMain } from '#/dashboard/lib/scheduling.ts';

/** Opens the file lazily, so that a dropped file is read with its current content. */
export type SelectedFile = () => Promise<File>;

type Entry = DirectoryEntry<SelectedFile>;

/** The files and directories that the user dropped or picked. */
export interface FileSelection {
  label: string;
  entries: Entry[];
  /** True for one dropped directory. Any other selection lists the files present when it was made. */
  isLive: boolean;
}

/** Must run during the drop event, after which the browser empties `transfer`. */
export function readDroppedFiles(transfer: DataTransfer): FileSelection | undefined {
  const dropped = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (dropped.length === 0) return readPickedFiles(transfer.files);
  const isLive = dropped.length === 1 && dropped.every(({ isDirectory }) => isDirectory);
  return { ...createSelection(dropped.map(toEntry)), isLive };
}

export function readPickedFiles(files: Iterable<File>): FileSelection | undefined {
  const paths = [...files].map((file): PathEntry => [
    file.webkitRelativePath || file.name,
    async () => file,
  ]);
  return paths.length > 0 ? createSelection(buildFileTree(paths)) : undefined;
}

function createSelection(entries: Entry[]): FileSelection {
  const [first, ...others] = entries;
  return {
    entries,
    isLive: false,
    label: first && others.length === 0 ? first.name : `${entries.length} files and directories`,
  };
}

/** Returns the selected directory, or a virtual parent for any other selection. */
export function getSelectionRoot({ entries }: FileSelection): Directory<SelectedFile> {
  const [first, ...others] = entries;
  return first && 'directory' in first && others.length === 0
    ? first.directory
    : toDirectory(() => entries);
}

export function toDirectory(list: () => Entry[] | Promise<Entry[]>): Directory<SelectedFile> {
  return {
    // A picked directory is in memory, so traversing it without yielding would block rendering.
    list: () => yieldToMain().then(list),
    readText: async (file) => readSelectedText(await file()),
  };
}

export async function readSelectedText(file: File): Promise<string> {
  return decodeTextFile(file.name, new Uint8Array(await file.arrayBuffer()));
}

type PathEntry = [path: string, file: SelectedFile];

export function buildFileTree(files: PathEntry[]): Entry[] {
  const entries: Entry[] = [];
  const directories = new Map<string, PathEntry[]>();
  for (const [path, file] of files) {
    const slash = path.indexOf('/');
    if (slash === -1) {
      entries.push({ name: path, file });
      continue;
    }
    const name = path.slice(0, slash);
    if (!directories.has(name)) directories.set(name, []);
    directories.get(name)?.push([path.slice(slash + 1), file]);
  }
  for (const [name, children] of directories)
    entries.push({ name, directory: toDirectory(() => buildFileTree(children)) });
  return entries;
}

function toEntry(entry: FileSystemEntry): Entry {
  const { name } = entry;
  return entry.isDirectory
    ? { name, directory: toDirectory(() => listEntries(entry as FileSystemDirectoryEntry)) }
    : {
        name,
        file: () =>
          new Promise((...callbacks) => (entry as FileSystemFileEntry).file(...callbacks)),
      };
}

/** `readEntries` returns at most 100 entries per call, and an empty batch at the end. */
async function listEntries(directory: FileSystemDirectoryEntry): Promise<Entry[]> {
  const reader = directory.createReader();
  const entries: Entry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...callbacks) =>
      reader.readEntries(...callbacks),
    );
    if (batch.length === 0) return entries;
    entries.push(...batch.map(toEntry));
  }
}
