import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { devNull, tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

type Files = Record<string, string | Uint8Array | null>;

/** Returns a text whose lines are `<prefix> 1` to `<prefix> <count>`. */
export function buildLines(count: number, prefix = 'line') {
  return Array.from({ length: count }, (_, index) => `${prefix} ${index + 1}\n`).join('');
}

/** Creates a real repository on the branch `main`, which is deleted when the test ends. */
export function createTestRepository(files: Files) {
  const repository = openTestRepository(createEmptyDirectory());
  repository.git('init', '--initial-branch=main');
  repository.commit(files, `Start ${repository.root}`);
  return repository;
}

function createEmptyDirectory() {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'handoff-desk-git-')));
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

export function openTestRepository(root: string) {
  const env = {
    PATH: process.env.PATH,
    GIT_CONFIG_GLOBAL: devNull,
    GIT_AUTHOR_NAME: 'Sample Author',
    GIT_AUTHOR_EMAIL: 'author@example.com',
    GIT_COMMITTER_NAME: 'Sample Author',
    GIT_COMMITTER_EMAIL: 'author@example.com',
  };
  const runGit = (args: string[], overrides = {}) =>
    execFileSync('git', args, {
      cwd: root,
      env: { ...env, ...overrides },
      encoding: 'utf8',
      stdio: 'pipe',
    }).trim();
  const git = (...args: string[]) => runGit(args);

  /** A null value deletes the file. */
  function write(files: Files) {
    for (const [path, content] of Object.entries(files)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      if (content === null) rmSync(join(root, path));
      else writeFileSync(join(root, path), content);
    }
  }

  return {
    root,
    git,
    write,
    commit(files: Files = {}, subject = 'Change files', committedAt?: string) {
      write(files);
      git('add', '--all');
      runGit(['commit', '--allow-empty', '--message', subject], {
        GIT_COMMITTER_DATE: committedAt,
      });
      return git('rev-parse', 'HEAD');
    },
    clone(...options: string[]) {
      const directory = createEmptyDirectory();
      git('clone', ...options, `file://${root}`, directory);
      return openTestRepository(directory);
    },
    addWorktree(branch: string) {
      const directory = createEmptyDirectory();
      git('worktree', 'add', '-b', branch, directory);
      return openTestRepository(directory);
    },
  };
}
