import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { buildLines, createTestRepository } from '#/testing/git-repository.ts';
import { createSnapshotWorkspace } from '#/testing/snapshot-workspace.ts';

const PLAN = buildLines(40);
const PNG = Buffer.from('89504e470d0a1a0a0000000d', 'hex');

test('since selects committed, staged, unstaged, new, renamed and deleted files', async () => {
  const names = ['committed', 'staged', 'unstaged', 'old', 'deleted', 'same'];
  const repository = createTestRepository({
    ...Object.fromEntries(names.map((name) => [name, buildLines(10, name)])),
    '.gitignore': '*.log\n',
  });
  repository.git('switch', '--create', 'feature');
  repository.commit({ committed: 'changed\n', deleted: null });
  repository.git('mv', 'old', 'renamed');
  repository.write({ staged: 'changed too\n' });
  repository.git('add', 'staged');
  repository.write({
    unstaged: `${buildLines(10, 'unstaged')}more\n`,
    'né w/日本 語.md': 'new\n',
    'a.log': 'x',
  });

  const { save, readSnapshot, findChanged } = await createSnapshotWorkspace();
  await save(repository, { since: 'main' });
  const snapshot = await readSnapshot();
  expect(
    snapshot.files.map(({ path, change }) => [
      path,
      change?.status,
      change?.added_lines,
      change?.removed_lines,
    ]),
  ).toEqual([
    ['committed', 'modified', 1, 10],
    ['deleted', 'deleted', 0, 10],
    ['né w/日本 語.md', 'added', 1, 0],
    ['renamed', 'renamed', 0, 0],
    ['staged', 'modified', 1, 10],
    ['unstaged', 'modified', 1, 0],
  ]);
  expect(snapshot.repository).toMatchObject({ branch: 'feature', uncommitted: true });
  expect(await findChanged(repository)).toEqual([]);

  repository.write({ deleted: 'back\n', renamed: null });
  expect(await findChanged(repository)).toEqual(['deleted', 'renamed']);
});

test('a line range is unchanged wherever it moves, and whatever the line endings', async () => {
  const repository = createTestRepository({ 'docs/plan.md': PLAN });
  const { save, findChanged } = await createSnapshotWorkspace();
  await save({ root: join(repository.root, 'docs') }, { paths: ['plan.md:10-12'] });

  const moved = `Title\n${PLAN.replace('line 13\n', '')}`.replaceAll('\n', '\r\n');
  repository.write({ 'docs/plan.md': moved });
  expect(await findChanged(repository)).toEqual([]);
  repository.write({ 'docs/plan.md': moved.replace('line 12', 'line 12 edited') });
  expect(await findChanged(repository)).toEqual(['docs/plan.md']);
});

test('omitted files are named and still watched, and an ignored file is not watched', async () => {
  const secret = buildFakeCredential();
  const repository = createTestRepository({
    '.gitignore': '*.png\n',
    'src/big.txt': buildLines(90_000),
    'src/config.ts': `const token = '${secret}';\n`,
    'src/data.bin': Buffer.from([0, 1, 2]),
    'src/small.txt': buildLines(30_000),
    'src/.env': 'MODE=test\n',
  });
  repository.write({ 'shot.png': PNG });
  repository.git('remote', 'add', 'origin', `https://user:${secret}@example.com/team/repo.git`);
  const { save, readSnapshot, findChanged } = await createSnapshotWorkspace();

  expect((await save(repository, { paths: ['src', 'shot.png'] })).files).toEqual([
    { path: 'shot.png' },
    { path: 'src/.env', omitted: expect.stringContaining('secrets') },
    { path: 'src/big.txt', omitted: expect.stringContaining('1 MiB') },
    { path: 'src/config.ts', omitted: expect.stringContaining('credential') },
    { path: 'src/data.bin', omitted: expect.stringContaining('binary') },
    { path: 'src/small.txt' },
  ]);
  const snapshot = await readSnapshot();
  expect(snapshot.files[0]?.image).toEqual({ type: 'image/png', base64: PNG.toBase64() });
  for (const text of [secret, repository.root, 'MODE=test']) {
    expect(JSON.stringify(snapshot)).not.toContain(text);
  }

  repository.write({
    'shot.png': 'x',
    'src/big.txt': 'x',
    'src/config.ts': 'x',
    'src/data.bin': 'x',
  });
  expect(await findChanged(repository)).toEqual(['src/big.txt', 'src/config.ts', 'src/data.bin']);
});

test('a credential that the change removes is not stored in its diff', async () => {
  const secret = buildFakeCredential();
  const repository = createTestRepository({ 'config.ts': `token = '${secret}'\n` });
  repository.write({ 'config.ts': 'token = readToken()\n' });
  const { save, readSnapshot } = await createSnapshotWorkspace();
  await save(repository, { since: 'HEAD' });
  expect(JSON.stringify(await readSnapshot())).not.toContain(secret);
});

test('a removed private key is not stored when only its body is replaced', async () => {
  const key = buildFakeCredential('private key');
  const [, body = ''] = key.split('\n');
  const repository = createTestRepository({ 'deploy.md': key });
  repository.write({ 'deploy.md': key.replace(body, '<your key>') });
  const { save, readSnapshot } = await createSnapshotWorkspace();
  await save(repository, { since: 'HEAD' });
  expect(JSON.stringify(await readSnapshot())).not.toContain(body);
});

test('ignored files are stored only if their own path or an ignored directory is named', async () => {
  const repository = createTestRepository({ '.gitignore': 'local/*\nlogs/\n' });
  repository.write({ 'local/settings.json': '{}', 'logs/run.txt': 'Passed\n' });
  const { save } = await createSnapshotWorkspace();
  expect((await save(repository, { paths: ['local', 'logs'] })).files).toEqual([
    { path: 'logs/run.txt' },
  ]);
});

test('ignore rules apply before the first commit', async () => {
  const repository = createTestRepository({ '.gitignore': '*.json\n', 'settings.json': '{}' });
  repository.git('checkout', '--orphan', 'unborn');
  const { save, readSnapshot } = await createSnapshotWorkspace();
  expect((await save(repository, { paths: ['.'] })).files).toEqual([{ path: '.gitignore' }]);
  expect((await readSnapshot()).files[0]?.watch).toBeUndefined();
});

test('a file outside a sparse checkout is not reported as changed', async () => {
  const repository = createTestRepository({ 'docs/plan.md': PLAN, 'src/retry.ts': PLAN });
  const { save, findChanged } = await createSnapshotWorkspace();
  await save(repository, { paths: ['.'] });
  repository.git('sparse-checkout', 'set', 'src');
  repository.write({ 'src/retry.ts': null });
  expect(await findChanged(repository)).toEqual(['src/retry.ts']);
});

test('a file named HEAD and a symbolic link to itself do not fail the check', async () => {
  const repository = createTestRepository({ HEAD: PLAN, 'plan.md': PLAN });
  const { save, findChanged } = await createSnapshotWorkspace();
  await save(repository, { paths: ['.'] });
  repository.write({ 'plan.md': null });
  symlinkSync('plan.md', join(repository.root, 'plan.md'));
  expect(await findChanged(repository)).toEqual(['plan.md']);
});

test('the same files write nothing, and other files need the expected revision', async () => {
  const repository = createTestRepository({ 'plan.md': PLAN });
  const { save } = await createSnapshotWorkspace();
  const input = { paths: ['plan.md'] };
  expect(await save(repository, input)).toMatchObject({ revision: 1, unchanged: false });
  repository.commit({ 'other.md': 'x' });
  expect(await save(repository, input)).toMatchObject({ revision: 1, unchanged: true });

  repository.write({ 'plan.md': 'New plan\n' });
  await expect(save(repository, input)).rejects.toMatchObject({ code: 'revision_conflict' });
  expect(await save(repository, { ...input, expected_revision: 1 })).toMatchObject({ revision: 2 });
});

test('a submodule is listed without its files, and a path inside it is refused', async () => {
  const [repository, library] = [
    createTestRepository({ a: 'a' }),
    createTestRepository({ b: 'b' }),
  ];
  repository.git('-c', 'protocol.file.allow=always', 'submodule', 'add', library.root, 'vendor');
  const { save } = await createSnapshotWorkspace();
  await expect(save(repository, { paths: ['vendor/b'] })).rejects.toThrow(
    'nested repository vendor',
  );
  expect((await save(repository, { since: 'HEAD', paths: ['.'] })).files).toContainEqual({
    path: 'vendor',
    omitted: expect.stringContaining('submodule'),
  });
});

test('outside a repository, a snapshot holds files and watches nothing', async () => {
  const repository = createTestRepository({ 'notes/plan.md': PLAN });
  rmSync(join(repository.root, '.git'), { recursive: true });
  const { save, readSnapshot } = await createSnapshotWorkspace();
  await save(repository, { paths: ['notes'] });
  expect(await readSnapshot()).toEqual({
    schema: 'file-snapshot/1',
    files: [{ path: 'notes/plan.md', text: PLAN, size: PLAN.length, sha256: expect.any(String) }],
  });
});

test.each([
  [{ since: 'nowhere' }, 'nowhere is not a branch'],
  [{ since: '--output=x' }, '--output=x is not a branch'],
  [{ since: 'main', paths: ['plan.md'] }, 'Nothing differs from main'],
  [{ paths: ['plan.md:30-50'] }, 'plan.md:30-50: The file has only 40 lines'],
  [{ paths: ['plan.md:9-3'] }, 'plan.md:9-3: A line range'],
  [{ paths: ['missing.md'] }, 'missing.md does not exist'],
  [{ paths: ['../outside'] }, '../outside: It is outside'],
  [{ paths: ['link'] }, 'link: A symbolic link leads out'],
  [{ paths: ['.env'] }, '.env: '],
  [{ paths: ['.git/config'] }, '.git/config: '],
  [{ paths: ['plan.md'], key: 'plan' }, 'Start the key with "snapshot:"'],
  [{}, 'Name at least one path'],
])('%j is refused by name, and writes nothing', async (input, message) => {
  const repository = createTestRepository({ 'plan.md': PLAN, '.env': 'MODE=test' });
  symlinkSync(process.execPath, join(repository.root, 'link'));
  const { save, otherActor } = await createSnapshotWorkspace();
  await expect(save(repository, input)).rejects.toThrow(message);
  expect(await otherActor.watermark()).toBe(1);
});

test('a directory with more files than the limit is refused', async () => {
  const repository = createTestRepository({ 'plan.md': PLAN });
  repository.write(Object.fromEntries(Array.from({ length: 1001 }, (_, n) => [`many/${n}`, ''])));
  const { save } = await createSnapshotWorkspace();
  await expect(save(repository, { paths: ['many'] })).rejects.toThrow('at most 1,000 files');
});

test('a missing git is named', async () => {
  const repository = createTestRepository({ 'plan.md': PLAN });
  const { save } = await createSnapshotWorkspace();
  vi.stubEnv('PATH', repository.root);
  onTestFinished(() => void vi.unstubAllEnvs());
  await expect(save(repository, { paths: ['plan.md'] })).rejects.toThrow('git is not installed');
});

test('a filter that the repository configures is not run', async () => {
  const repository = createTestRepository({
    'plan.md': PLAN,
    '.gitattributes': '*.md filter=probe\n',
  });
  repository.git('config', 'filter.probe.clean', 'touch was-run; cat');
  repository.write({ 'plan.md': PLAN.replace('line 1\n', 'line X\n') });
  const { save } = await createSnapshotWorkspace();
  await save(repository, { since: 'HEAD' });
  expect(existsSync(join(repository.root, 'was-run'))).toBe(false);
});
