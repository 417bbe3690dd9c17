import { spawnSync } from 'node:child_process';
import { mkdtempSync, openSync, readFileSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeEach, describe, expect, it } from 'vitest';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { buildManifest, MATCH, WORK, writeFiles } from '#/testing/manifest-directory.ts';
import { CLI_PATH, runCli, runCliJson } from '../support/cli.ts';

let cwd: string;
let workDirectory: string;
beforeEach(() => {
  cwd = mkdtempSync(join(tmpdir(), 'manifest-'));
  workDirectory = writeFiles(join(cwd, 'work'), WORK);
  return () => rmSync(cwd, { recursive: true });
});

const VERIFY = ['manifest', 'verify', 'm.json', '--dir'];

function verify(manifest: object = buildManifest(), revision = '7') {
  writeFiles(cwd, { 'm.json': manifest instanceof Buffer ? manifest : JSON.stringify(manifest) });
  return runCliJson([...VERIFY, 'work', '--revision', revision], { cwd });
}

const create = (...args: string[]) =>
  runCliJson(['manifest', 'create', '--revision', '7', ...args], { cwd });

describe('manifest verify', () => {
  it('passes with work remaining, and reports the paths that it does not cover', async () => {
    symlinkSync(cwd, join(workDirectory, 'outside'));
    writeFiles(workDirectory, { 'bin/deploy': '' });
    const not_covered = { count: 2, paths: [{ path: 'bin/deploy' }, { path: 'outside' }] };
    expect(await verify()).toMatchObject({ status: 0, json: { ...MATCH, not_covered } });
    const { stdout } = await runCli([...VERIFY, 'work', '--revision', '7'], { cwd });
    expect(stdout).toMatch(/not checked: 2 paths\.\nnot covered +bin\/deploy: .*allow-list/);
  });

  it('lists every problem, as JSON and as text', async () => {
    writeFiles(workDirectory, { 'reports/restore.md': 'Restored in 39 minutes.\n' });
    rmSync(join(workDirectory, 'Makefile'));
    const { status, json } = await verify(buildManifest(), '8');
    expect(status).toBe(1);
    expect(json).toEqual({
      verified: false,
      executed: false,
      problems: [
        { code: 'revision_changed', expected: '7', current: '8' },
        { code: 'file_changed', file: 'reports/restore.md' },
        { code: 'file_missing', file: 'Makefile' },
      ],
    });
    const { stdout } = await runCli([...VERIFY, 'work', '--revision', '8'], { cwd });
    expect(stdout).toMatch(
      /revision +is 8.* for 7\nchanged +reports\/restore.md\nmissing +Makefile/,
    );
  });

  it("never defaults --revision to the manifest's revision", async () => {
    expect((await verify(buildManifest(), '')).json.error.message).toMatch(/^revision: /);
    expect((await runCli([...VERIFY, 'work'], { cwd })).status).toBe(2);
  });

  it('refuses a broken manifest', async () => {
    const { status, json } = await verify(buildManifest({ '../m.json': '' }));
    expect(status).toBe(1);
    expect(json.error).toMatchObject({
      code: 'invalid_manifest',
      verified: false,
      executed: false,
    });
  });

  it.each(['Makefile', 'reports'])('refuses %s as a link out of the directory', async (name) => {
    renameSync(join(workDirectory, name), join(cwd, 'work-elsewhere'));
    symlinkSync('../work-elsewhere', join(workDirectory, name));
    const { status, json } = await verify();
    expect(status).toBe(1);
    expect(json.error).toMatchObject({
      code: 'not_allowed',
      file: expect.stringContaining(name),
      executed: false,
    });
  });

  it.each(['utf8', 'utf16le'] as const)(
    'reads a manifest saved on Windows as %s',
    async (encoding) => {
      const text = JSON.stringify(buildManifest(), null, 2)
        .replaceAll('\n', '\r\n')
        .replace(/[\da-f]{64}/g, (hash) => hash.toUpperCase());
      expect((await verify(Buffer.from(`\ufeff${text}`, encoding))).json).toEqual(MATCH);
    },
  );
});

describe('manifest create', () => {
  it('describes the directory, with the given items and brief', async () => {
    const { items, brief } = buildManifest();
    writeFiles(cwd, { 'items.json': JSON.stringify(items), 'brief.json': JSON.stringify(brief) });
    const { json } = await create('work', '--items', 'items.json', '--brief', 'brief.json');
    expect(json).toEqual({ ...buildManifest(), expected_revision: '7' });
  });

  it('skips and reports what git ignores or the rules refuse', async () => {
    const secret = buildFakeCredential();
    writeFiles(cwd, { '.git/info/exclude': 'mine.md', '.gitignore': '*.log\r\n/work/built/\r\n' });
    writeFiles(workDirectory, {
      'reports/.gitignore': '!kept.log',
      ...Object.fromEntries(
        [
          'reports/kept.log',
          'run.log',
          'mine.md',
          'built/a.js',
          '.env',
          'a.exe',
          `${secret}.md`,
        ].map((path) => [path, '']),
      ),
    });
    symlinkSync('../.gitignore', join(workDirectory, 'link.md'));
    symlinkSync('.', join(workDirectory, 'loop'));

    const { json, stderr } = await create('work');
    expect(Object.keys(json.files).sort()).toEqual(
      [...Object.keys(WORK), 'reports/.gitignore', 'reports/kept.log'].sort(),
    );
    expect(stderr.match(/(?<=^Skipped ).*?(?=:)/gm)).toEqual([
      '.env',
      'a.exe',
      'built/',
      '[masked GitHub token].md',
      'link.md',
      'loop/',
      'mine.md',
      'run.log',
    ]);
    expect(Object.keys((await create('work/built')).json.files)).toEqual(['a.js']);
  });

  it('excludes its own output file', async () => {
    const path = join(workDirectory, 'manifest.json');
    const readManifestPaths = () =>
      Object.keys(JSON.parse(readFileSync(path, 'utf8')).files).sort();
    spawnSync(
      process.execPath,
      [CLI_PATH, 'manifest', 'create', workDirectory, '--revision', '7'],
      {
        stdio: ['ignore', openSync(path, 'w'), 'ignore'],
      },
    );
    expect(readManifestPaths()).toEqual(Object.keys(WORK).sort());
    expect((await create('work', '--out', path)).json).toMatchObject({ files: 3 });
    expect(readManifestPaths()).toEqual(Object.keys(WORK).sort());
  });

  it('refuses a directory of too many files, or of none', async () => {
    const names = Array.from({ length: 5001 }, (_, index) => [`many/${index}.md`, '']);
    writeFiles(cwd, { ...Object.fromEntries(names), 'none/.env': '' });
    expect((await create('many')).json.error.message).toContain('more than 5,000 files');
    expect((await create('none')).json.error.message).toContain('no file');
  });
});
