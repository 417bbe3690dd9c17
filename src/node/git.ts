import { execFile } from 'node:child_process';
import { devNull } from 'node:os';
import { promisify } from 'node:util';
import { DeskError } from '#/core/utils/errors.ts';

/** None of these changes the repository, and only `diff` can run a filter that it configures. */
type Subcommand =
  | 'cat-file'
  | 'check-ignore'
  | 'config'
  | 'diff'
  | 'for-each-ref'
  | 'ls-files'
  | 'ls-tree'
  | 'merge-base'
  | 'rev-list'
  | 'rev-parse';

/** These take precedence over the repository's configuration, which is untrusted input. */
const GLOBAL_OPTIONS = [
  '--no-pager',
  '--no-optional-locks',
  '-c',
  'core.fsmonitor=',
  '-c',
  `core.hooksPath=${devNull}`,
];

/** Git exports these to hooks, where they would override the repository found from `directory`. */
const REPOSITORY_VARIABLE = /^GIT_(?:DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|OBJECT_DIRECTORY|PREFIX)$/;

export const MISSING_OBJECT_REASON =
  'This partial clone lacks a version of a file. Use a clone made without --filter.';

const TIMEOUT_MS = 60_000;
const MAX_OUTPUT_BYTES = 256 * 1024 * 1024;

/** Returns stdout. Exit code 1 without a message is git's "no match", and is not an error. */
export async function runGitForBytes(
  directory: string,
  subcommand: Subcommand,
  args: string[],
  input = '',
): Promise<Buffer> {
  const inherited = Object.entries(process.env).filter(([name]) => !REPOSITORY_VARIABLE.test(name));
  // A partial clone fetches missing objects on demand, through a configurable transport command.
  const env = { ...Object.fromEntries(inherited), GIT_ALLOW_PROTOCOL: '', GIT_NO_LAZY_FETCH: '1' };
  const filterOptions = subcommand === 'diff' ? await getFilterOverrides(directory) : [];
  try {
    const running = promisify(execFile)(
      'git',
      ['-C', directory, ...GLOBAL_OPTIONS, ...filterOptions, subcommand, ...args],
      {
        env: { ...env, EMPTY_VALUE: '' },
        encoding: 'buffer',
        timeout: TIMEOUT_MS,
        maxBuffer: MAX_OUTPUT_BYTES,
        windowsHide: true,
      },
    );
    // If git exits before reading its input, its exit status reports why.
    running.child.stdin?.on('error', () => {}).end(input);
    return (await running).stdout;
  } catch (error) {
    const { code, stderr, message } = error as Error & { code?: unknown; stderr?: Buffer };
    const output = stderr?.toString();
    if (code === 1 && !output) return Buffer.alloc(0);
    const cause = code === 'ENOENT' ? 'git is not installed' : describeFailure(output || message);
    throw new DeskError('unreadable_file', `git ${subcommand} failed in ${directory}: ${cause}`);
  }
}

function describeFailure(stderr: string): string {
  if (stderr.includes('promisor remote')) return MISSING_OBJECT_REASON;
  // Warnings can precede the error.
  return (/^fatal: .*/m.exec(stderr) ?? stderr.split('\n'))[0] ?? '';
}

export async function runGit(...request: Parameters<typeof runGitForBytes>): Promise<string> {
  return (await runGitForBytes(...request)).toString();
}

export async function runGitLines(
  ...request: Parameters<typeof runGitForBytes>
): Promise<string[]> {
  return (await runGit(...request)).split('\n').filter(Boolean);
}

/** Unlike `-c`, `--config-env` can override a driver whose name contains `=`. */
async function getFilterOverrides(directory: string): Promise<string[]> {
  const pattern = String.raw`^filter\..*\.(clean|process|required)$`;
  const names = await runGitLines(directory, 'config', ['--name-only', '--get-regexp', pattern]);
  return names.map((name) => `--config-env=${name}=EMPTY_VALUE`);
}

/** Returns the tracked and untracked files under `paths` that git does not ignore. */
export function listUnignoredFiles(root: string, paths: string[]): Promise<string[]> {
  return listFiles(root, ['--cached', '--others'], paths);
}

export interface ChangedFile {
  path: string;
  status: 'added' | 'modified' | 'renamed' | 'deleted';
  old_path?: string;
}

const STATUS_BY_LETTER = { A: 'added', D: 'deleted', R: 'renamed' } as const;

/** Returns the files under `paths` in which the working tree differs from `commit`. */
export async function listChangedFiles(
  root: string,
  commit: string,
  paths: string[],
): Promise<ChangedFile[]> {
  const options = [
    '-z',
    '--name-status',
    '--find-renames',
    '--no-ext-diff',
    '--no-textconv',
    '--ignore-submodules=dirty',
  ];
  const [output, untracked] = await Promise.all([
    runGit(root, 'diff', [...options, commit, '--', ...paths.map(toLiteralPathspec)]),
    listFiles(root, ['--others'], paths),
  ]);
  // A rename is a score and two paths. Every other entry is a letter and one path.
  const entries = output.matchAll(/(?:(R)\d*\0([^\0]+)|([A-Z]))\0([^\0]+)\0/gy);
  const tracked = Array.from(entries, ([, rename, old_path, letter, path = '']): ChangedFile => {
    const status = STATUS_BY_LETTER[(rename ?? letter) as keyof typeof STATUS_BY_LETTER];
    return { path, status: status ?? 'modified', old_path };
  });
  return [...tracked, ...untracked.map((path) => ({ path, status: 'added' as const }))];
}

async function listFiles(root: string, options: string[], paths: string[]): Promise<string[]> {
  const args = ['-z', '--exclude-standard', ...options, '--', ...paths.map(toLiteralPathspec)];
  // A nested repository is listed with a trailing slash.
  return (await runGit(root, 'ls-files', args))
    .split('\0')
    .filter(Boolean)
    .map((path) => path.replace(/\/$/, ''));
}

/** Otherwise git would expand `*` and `[` in a file's name. */
export function toLiteralPathspec(path: string): string {
  return `:(literal)${path}`;
}

/**
 * Returns the untracked paths that git ignores, relative to `directory`. A directory's path ends
 * in `/` and includes its contents. Nested repositories are not searched.
 */
export async function listIgnoredPaths(directory: string): Promise<string[]> {
  const args = ['-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  return (await runGit(directory, 'ls-files', args)).split('\0').filter(Boolean);
}

/** With `logs/*` as the rule, `.` inside `logs` is ignored, and `logs` from its parent is not. */
export async function isDirectoryIgnored(directory: string, path = '.'): Promise<boolean> {
  return (await runGit(directory, 'check-ignore', ['--', path])) !== '';
}

/** Returns the tracked files among `paths` that a sparse checkout leaves out of the working tree. */
export async function listSparseFiles(root: string, paths: string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const entries = await listFiles(root, ['--cached', '-t'], paths);
  return entries.filter((entry) => entry.startsWith('S ')).map((entry) => entry.slice(2));
}

/** Reads only trees, so it also finds a file whose content a partial clone lacks. */
export async function hasAnyFile(root: string, commit: string, paths: string[]): Promise<boolean> {
  if (paths.length === 0) return false;
  const output = await runGit(root, 'ls-tree', [commit, '--', ...paths.map(toLiteralPathspec)]);
  return /^\d+ blob /m.test(output);
}
