import ignore, { type Ignore } from 'ignore';
import { findCredentials } from '#/core/credentials/credentials.ts';
import { normalizeUnicode } from '#/core/utils/unicode.ts';
import { indexByName, locateFiles, type Directory, type DirectoryEntry } from './directory.ts';
import { getPathIssue } from './paths.ts';

export const IGNORED_REASON = 'Git ignores it.';
export const GIT_DATA_REASON = "It is git's own data.";

/** One .gitignore, and the path from its directory to the one being read, such as `src/app/`. */
interface IgnoreScope {
  rules: Ignore;
  prefix: string;
}

function createIgnoreScope(gitignore: string, prefix = ''): IgnoreScope {
  const rules = ignore({ ignorecase: false, allowRelativePaths: true });
  return { rules: rules.add(normalizeUnicode(gitignore)), prefix: prefix.normalize() };
}

export interface ListedEntry<File> {
  entry: DirectoryEntry<File>;
  /** Relative to the root, in NFC. A directory's ends in `/`. */
  path: string;
  /** Returns why a new manifest excludes the entry. Lazy, as verification needs it for few. */
  getSkipReason: () => string | undefined;
  /** Lists a directory's entries. */
  listChildren?: () => Promise<ListedEntry<File>[]>;
}

/** Lists one directory level, applying the ignore rules and the path rules to each entry. */
export async function listDirectory<File>(
  directory: Directory<File>,
  parentPath = '',
  inheritedScopes?: IgnoreScope[],
): Promise<ListedEntry<File>[]> {
  const entries = await directory.list();
  const entriesByName = indexByName(entries);
  const isIgnoredByGit = await directory.queryGitIgnore?.();
  const scopes = isIgnoredByGit ? [] : await readScopes(directory, entriesByName, inheritedScopes);

  const distinctEntries = new Set(entriesByName.values());
  const duplicates = entries.filter((entry) => !distinctEntries.has(entry));
  return [...distinctEntries, ...duplicates].map((entry) => {
    const name = entry.name.normalize() + ('directory' in entry ? '/' : '');
    const path = parentPath + name;
    function getSkipReason(): string | undefined {
      if (!distinctEntries.has(entry)) {
        return 'Another name here differs from this one only in Unicode form.';
      }
      if (entry.name === '.git') return GIT_DATA_REASON;
      const isIgnored = isIgnoredByGit ? isIgnoredByGit(entry.name) : matchesScopes(name, scopes);
      return isIgnored ? IGNORED_REASON : getEntryIssue(entry, path);
    }
    if (!('directory' in entry) || !distinctEntries.has(entry))
      return { entry, path, getSkipReason };
    const childScopes = scopes.map(({ rules, prefix }) => ({ rules, prefix: prefix + name }));
    const listChildren = (): Promise<ListedEntry<File>[]> =>
      listDirectory(entry.directory, path, childScopes);
    return { entry, path, getSkipReason, listChildren };
  });
}

async function readScopes<File>(
  directory: Directory<File>,
  entriesByName: Map<string, DirectoryEntry<File>>,
  inheritedScopes: IgnoreScope[] | undefined,
): Promise<IgnoreScope[]> {
  const outerScopes =
    inheritedScopes ??
    (await directory.readOuterIgnoreFiles?.())?.map(({ text, prefix }) =>
      createIgnoreScope(text, prefix),
    ) ??
    [];
  // A directory that was asked for by name, or re-included by a deeper rule, is not ignored whole.
  const scopes = outerScopes.filter(({ rules, prefix }) => !rules.ignores(prefix));
  const gitEntry = entriesByName.get('.git');
  if (gitEntry && 'directory' in gitEntry) {
    const [exclude] = (await locateFiles(gitEntry.directory, ['info/exclude'])).values();
    if (exclude) scopes.push(createIgnoreScope(await directory.readText(exclude)));
  }
  const gitignore = entriesByName.get('.gitignore');
  if (gitignore && 'file' in gitignore) {
    scopes.push(createIgnoreScope(await directory.readText(gitignore.file)));
  }
  return scopes;
}

/** As in git, the deepest scope with a matching pattern decides. */
function matchesScopes(name: string, scopes: IgnoreScope[]): boolean {
  const results = scopes.map(({ rules, prefix }) => rules.test(prefix + name));
  return results.findLast(({ ignored, unignored }) => ignored || unignored)?.ignored ?? false;
}

function getEntryIssue(entry: DirectoryEntry<unknown>, path: string): string | undefined {
  if ('unusable' in entry) return entry.unusable;
  if (findCredentials(path).length > 0) return 'The name contains what looks like a credential.';
  if ('file' in entry) return getPathIssue(path);
  return entry.isLink
    ? 'It is a link to a directory, whose files are listed where they are.'
    : undefined;
}
