import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { verifyManifest } from '#/core/manifests/check.ts';
import { findUncoveredPaths } from '#/core/manifests/coverage.ts';
import { readManifest } from '#/core/manifests/manifest.ts';
import { selectFiles } from '#/core/manifests/select-files.ts';
import { RESTORE_DRILL_MANIFEST } from '#/mocks/sample/database-upgrade-sources.ts';
import { buildManifest, MATCH, WORK, writeFiles } from '#/testing/manifest-directory.ts';
import { createTempDirectory } from '#/testing/temp-directory.ts';
import { openDirectory } from './disk-directory.ts';
import { createFileHasher } from './hash-files.ts';

let tempDirectory: string;
let repository: string;

const runGit = (...args: string[]) =>
  execFileSync('git', ['-C', repository, ...args], { stdio: 'pipe' });
const createFiles = (directory: string, ...paths: string[]) =>
  writeFiles(directory, Object.fromEntries(paths.map((path) => [path, ''])));
const selectPaths = async (directory: string) => [
  ...(await selectFiles(openDirectory(directory))).files.keys(),
];

beforeEach(() => {
  tempDirectory = writeFiles(createTempDirectory(), {
    '.gitconfig': '[user]\nname = Test\nemail = test@example.com\n',
  });
  vi.stubEnv('GIT_CONFIG_GLOBAL', join(tempDirectory, '.gitconfig'));
  vi.stubEnv('XDG_CONFIG_HOME', tempDirectory);
  repository = createFiles(join(tempDirectory, 'repository'), 'plan.md');
  runGit('init');
  runGit('add', '.');
  runGit('commit', '-m', 'Initial commit');
});
afterEach(() => void vi.unstubAllEnvs());

describe('in a repository', () => {
  it('applies info/exclude and the global ignore file in a linked worktree', async () => {
    writeFiles(tempDirectory, { 'git/ignore': 'global.md\n' });
    writeFiles(repository, { '.git/info/exclude': 'local.md\n' });
    const worktree = join(tempDirectory, 'worktree');
    runGit('worktree', 'add', worktree);
    createFiles(worktree, 'global.md', 'local.md', 'new/a.md', 'new/global.md', 'new/é/local.md');
    expect(await selectPaths(worktree)).toEqual(['new/a.md', 'plan.md']);
    expect(await selectPaths(join(worktree, 'new'))).toEqual(['a.md']);
  });

  it('includes a tracked file that matches an ignore pattern', async () => {
    writeFiles(repository, { '.git/info/exclude': 'build/\n' });
    createFiles(repository, 'build/tracked.js', 'build/untracked.js');
    runGit('add', '--force', 'build/tracked.js');
    expect(await selectPaths(repository)).toEqual(['build/tracked.js', 'plan.md']);
  });

  it('includes the files of an ignored directory that is selected explicitly', async () => {
    writeFiles(repository, { '.gitignore': 'build/\n*.log\n' });
    createFiles(repository, 'build/deep/a.js', 'logs/a.log');
    expect(await selectPaths(join(repository, 'build'))).toEqual(['deep/a.js']);
    expect(await selectPaths(join(repository, 'build/deep'))).toEqual(['a.js']);
    expect(await selectPaths(join(repository, 'logs'))).toEqual([]);
  });

  it("applies a nested repository's own rules", async () => {
    runGit('init', 'vendor/library');
    const nested = createFiles(join(repository, 'vendor/library'), 'a.md', 'local.md');
    writeFiles(nested, { '.git/info/exclude': 'local.md\n' });
    expect(await selectPaths(repository)).toEqual(['plan.md', 'vendor/library/a.md']);
  });

  it("disregards a hook's GIT_DIR", async () => {
    writeFiles(createFiles(repository, 'local.md'), { '.git/info/exclude': 'local.md\n' });
    runGit('init', '../other');
    vi.stubEnv('GIT_DIR', join(tempDirectory, 'other/.git'));
    expect(await selectPaths(repository)).toEqual(['plan.md']);
  });

  it("runs no command from the repository's configuration", async () => {
    const marker = join(tempDirectory, 'executed');
    writeFiles(createFiles(repository, 'docs/a.md'), { '.gitattributes': '* filter=probe\n' });
    for (const name of ['core.fsmonitor', 'core.pager', 'filter.probe.clean']) {
      runGit('config', name, `touch "${marker}" #`);
    }
    await selectPaths(repository);
    await selectPaths(join(repository, 'docs'));
    expect(existsSync(marker)).toBe(false);
    runGit('ls-files', '--others');
    expect(existsSync(marker)).toBe(true);
  });

  it('reads the ignore files if git is not installed', async () => {
    writeFiles(repository, { '.git/info/exclude': 'local.md\n', '.gitignore': '*.log\n' });
    createFiles(repository, 'docs/a.md', 'docs/a.log', 'docs/local.md');
    vi.stubEnv('PATH', tempDirectory);
    const onGitError = vi.fn();
    const { files } = await selectFiles(openDirectory(join(repository, 'docs'), onGitError));
    expect([...files.keys()]).toEqual(['a.md']);
    expect(onGitError).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('not installed'));
    expect(await selectPaths(repository)).toEqual(['.gitignore', 'docs/a.md', 'plan.md']);
  });
});

it('skips an unreadable directory or file, and reports it as not covered', async () => {
  const directory = createFiles(join(tempDirectory, 'work'), 'a.md', 'locked.md', 'z.md');
  mkdirSync(join(directory, 'private'), { mode: 0 });
  chmodSync(join(directory, 'locked.md'), 0);
  chmodSync(tempDirectory, 0o755);
  // Root bypasses permission checks.
  const isRoot = process.geteuid?.() === 0;
  if (isRoot) process.seteuid?.(65_534);
  try {
    const denied = { path: 'private/', reason: 'Could not list private: permission denied.' };
    expect(await selectPaths(directory)).toEqual(['a.md', 'z.md']);
    expect((await selectFiles(openDirectory(directory))).skipped).toEqual([
      { path: 'locked.md', reason: 'Could not read it: permission denied.' },
      denied,
    ]);
    const uncovered = await findUncoveredPaths(openDirectory(directory), ['a.md', 'z.md']);
    expect(uncovered?.paths).toContainEqual(denied);
  } finally {
    if (isRoot) process.seteuid?.(0);
    chmodSync(join(directory, 'private'), 0o700);
  }
});

describe('verifyManifest', () => {
  let work: string;
  beforeEach(() => void (work = writeFiles(join(tempDirectory, 'work'), WORK)));
  const verifyDirectory = (path: string, manifest: object = buildManifest(), revision = '7') =>
    verifyManifest(readManifest(manifest), revision, openDirectory(path), createFileHasher());

  it('follows a link inside the directory, and a link to the directory', async () => {
    renameSync(join(work, 'reports'), join(work, 'moved'));
    symlinkSync('moved', join(work, 'reports'));
    symlinkSync('work', join(tempDirectory, 'link'));
    expect(await verifyDirectory(join(tempDirectory, 'link'))).toMatchObject(MATCH);
  });

  it('reports a pipe as a missing file, without reading it', async () => {
    rmSync(join(work, 'Makefile'));
    execFileSync('mkfifo', [join(work, 'Makefile')]);
    expect(await verifyDirectory(work)).toMatchObject({
      problems: [{ code: 'file_missing', file: 'Makefile' }],
    });
  });

  it('finds a file whose name is stored as NFD', async () => {
    const path = join(work, 'reports/café 報告.csv');
    renameSync(path, path.normalize('NFD'));
    expect(await verifyDirectory(work)).toEqual(MATCH);
  });

  it('verifies the sample manifest against the sample files', async () => {
    const result = await verifyDirectory(
      'src/mocks/sample/restore-drill',
      RESTORE_DRILL_MANIFEST,
      '9f2c1ab',
    );
    expect(result.verified).toBe(true);
  });
});

describe('findUncoveredPaths', () => {
  it('reports refused and added files before ignored ones, and omits .git', async () => {
    writeFiles(repository, { '.git/info/exclude': 'a-cache/\n' });
    createFiles(repository, 'a-cache/x.md', 'bin/deploy', 'new.md');
    expect(await findUncoveredPaths(openDirectory(repository), ['plan.md'])).toEqual({
      count: 3,
      paths: [
        { path: 'bin/deploy', reason: expect.stringContaining('allow-list') },
        { path: 'new.md', reason: 'It is not in the manifest.' },
        { path: 'a-cache/', reason: 'Git ignores it.' },
      ],
    });
  });

  it('limits the list and the traversal of a large directory', async () => {
    const paths = Array.from({ length: 1000 }, (_, index) => `many/${index}.md`);
    createFiles(repository, ...paths, 'more/a.md', 'more/b.md');
    const uncovered = await findUncoveredPaths(openDirectory(repository), ['plan.md']);
    expect([uncovered?.count, uncovered?.paths.length]).toEqual([1001, 50]);
  });
});
