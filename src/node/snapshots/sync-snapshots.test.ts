import { hash } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findCheck, getCheckLogKey, parseCheckLog } from '#/core/snapshots/check-log.ts';
import type { SnapshotFile } from '#/core/snapshots/snapshot.ts';
import { buildLines, createTestRepository } from '#/testing/git-repository.ts';
import { createSnapshotWorkspace, SNAPSHOT_KEY } from '#/testing/snapshot-workspace.ts';

const BASE = buildLines(60);
const WORK = BASE.replace('line 30\n', 'retry twice\n');
const REVISED = WORK.replace('retry twice', 'retry five times');
const editElsewhere = (text: string, line = 2) =>
  text.replace(`line ${line}\n`, 'unrelated\nedit\n');

const revisedTo = (revision: number) => ({
  revised: [{ key: SNAPSHOT_KEY, revision }],
  skipped: [],
});
const skippedFor = (reason: string) => ({
  revised: [],
  skipped: [{ key: SNAPSHOT_KEY, reason: expect.stringContaining(reason) }],
});
const UNCHANGED = { revised: [], skipped: [] };

/** Saves one changed line of `retry.ts` on the branch `feature`. */
async function saveFeature({ isCommitted = true } = {}) {
  const repository = createTestRepository({ 'retry.ts': BASE, 'private.txt': 'Salaries\n' });
  repository.git('switch', '--create', 'feature');
  if (isCommitted) repository.commit({ 'retry.ts': WORK });
  else repository.write({ 'retry.ts': WORK });
  const fixture = await createSnapshotWorkspace();
  await fixture.save(repository, { since: 'main' });
  return { repository, ...fixture };
}

test('only a commit that changes the watched lines revises, and is named', async () => {
  const { repository, sync, readSnapshot, findChanged } = await saveFeature();
  repository.commit({ 'retry.ts': editElsewhere(WORK) });
  expect(await sync(repository)).toMatchObject(UNCHANGED);

  const commit = repository.commit({ 'retry.ts': editElsewhere(REVISED) }, 'Retry more');
  const text = editElsewhere(editElsewhere(REVISED), 55);
  repository.commit({ 'retry.ts': text }, 'Edit other lines');
  repository.write({ 'retry.ts': `${text}uncommitted\n` });
  expect(await sync(repository, true)).toMatchObject(revisedTo(2));
  expect(await sync(repository)).toMatchObject(revisedTo(2));
  expect(await readSnapshot()).toMatchObject({
    files: [{ text }],
    commits: [{ commit, author: 'Sample Author', subject: 'Retry more', paths: ['retry.ts'] }],
  });
  expect(await findChanged(repository)).toEqual([]);

  repository.commit({ 'retry.ts': editElsewhere(text, 10) });
  expect(await sync(repository)).toMatchObject(UNCHANGED);
  repository.commit({ 'retry.ts': text.replace('five', 'six') });
  expect(await sync(repository)).toMatchObject(revisedTo(3));
});

test('a check is noted once for each commit, also by checkouts that take turns', async () => {
  const { repository, sync, readSnapshot, otherActor } = await saveFeature();
  const behind = repository.clone();
  await sync(behind);
  const commit = repository.commit({ 'other.md': 'x' });
  await sync(repository);
  const watermark = await otherActor.watermark();
  for (const checkout of [behind, repository, behind]) await sync(checkout);
  expect(await otherActor.watermark()).toBe(watermark);

  const record = await otherActor.read(getCheckLogKey((await readSnapshot()).repository!));
  expect(findCheck(parseCheckLog(record?.value), { key: SNAPSHOT_KEY, revision: 1 })).toMatchObject(
    { commit },
  );
});

test('uncommitted work is skipped until it is committed', async () => {
  const { repository, sync } = await saveFeature({ isCommitted: false });
  expect(await sync(repository)).toMatchObject(skippedFor('still uncommitted'));
  repository.commit();
  repository.commit({ 'retry.ts': REVISED });
  expect(await sync(repository)).toMatchObject(revisedTo(2));
});

test.each([
  ['a merge', ['merge', '--no-ff', 'feature']],
  ['a squash merge', ['merge', '--squash', 'feature']],
  ['a rebase merge', ['cherry-pick', 'feature']],
])('the default branch is followed after %s, and not before', async (_, command) => {
  const { repository, sync, readSnapshot } = await saveFeature();
  repository.git('switch', 'main');
  repository.commit({ 'retry.ts': editElsewhere(BASE) });
  expect(await sync(repository)).toMatchObject(skippedFor('not merged'));

  repository.git(...command);
  repository.commit();
  const text = editElsewhere(REVISED);
  repository.commit({ 'retry.ts': text });
  const clone = repository.clone('--single-branch');
  expect(await sync(clone)).toMatchObject(revisedTo(2));
  expect(await readSnapshot()).toMatchObject({ files: [{ text }], repository: { branch: 'main' } });

  repository.git('switch', 'feature');
  expect((await sync(repository)).revised).toEqual([]);
});

test('a rebase alone revises nothing, and an amend of the watched lines does', async () => {
  const { repository, sync } = await saveFeature();
  const beforeRebase = repository.clone();
  repository.git('switch', 'main');
  repository.commit({ 'retry.ts': editElsewhere(BASE) });
  repository.git('rebase', 'main', 'feature');
  expect(await sync(repository)).toMatchObject(UNCHANGED);

  repository.write({ 'retry.ts': editElsewhere(REVISED) });
  repository.git('commit', '--all', '--amend', '--no-edit');
  expect(await sync(repository)).toMatchObject(revisedTo(2));
  expect(await sync(beforeRebase)).toMatchObject(skippedFor('older'));
});

test('a deleted or renamed file revises, and no other path is read', async () => {
  const { repository, sync, readSnapshot } = await saveFeature();
  repository.git('mv', 'retry.ts', 'backoff.ts');
  repository.commit();
  expect(await sync(repository)).toMatchObject(revisedTo(2));
  expect((await readSnapshot()).files).toMatchObject([
    { path: 'retry.ts', change: { status: 'deleted' } },
  ]);
  expect(await sync(repository)).toMatchObject(UNCHANGED);
});

test('an older, shallow or unrelated checkout never revises', async () => {
  const { repository, sync, findChanged } = await saveFeature();
  const older = repository.clone();
  repository.commit({ 'retry.ts': REVISED });
  const shallow = repository.clone('--depth=1');
  expect(await sync(shallow)).toMatchObject(skippedFor('shallow'));
  expect(await findChanged(shallow)).toEqual(['retry.ts']);

  const worktree = repository.addWorktree('experiment');
  expect(await sync(worktree)).toMatchObject(skippedFor('this checkout is on experiment'));
  expect(await findChanged(worktree)).toEqual(['retry.ts']);
  expect(await sync(createTestRepository({ 'retry.ts': REVISED }))).toMatchObject(UNCHANGED);

  expect(await sync(repository)).toMatchObject(revisedTo(2));
  expect(await sync(older)).toMatchObject(skippedFor('older'));
});

test('a detached HEAD counts as the branch that points at it', async () => {
  const { repository, sync } = await saveFeature();
  repository.commit({ 'retry.ts': REVISED });
  repository.git('switch', '--detach');
  repository.commit({ 'retry.ts': 'An experiment\n' });
  expect(await sync(repository)).toMatchObject(skippedFor('detached HEAD'));
  repository.git('switch', '--detach', 'feature');
  expect(await sync(repository)).toMatchObject(revisedTo(2));
});

test('two checkouts that sync at once write one revision', async () => {
  const { repository, sync, otherActor } = await saveFeature();
  repository.commit({ 'retry.ts': REVISED });
  const results = await Promise.all([sync(repository.clone()), sync(repository)]);
  expect(results.flatMap(({ revised }) => revised)).toContainEqual({
    key: SNAPSHOT_KEY,
    revision: 2,
  });
  expect((await otherActor.read(SNAPSHOT_KEY))?.revision).toBe(2);
});

test.each([
  ['has', []],
  ['lacks', ['--single-branch']],
])(
  'after a squash, a clone that %s the branch follows a file that the work only cites',
  async (_, options) => {
    const repository = createTestRepository({ 'retry.ts': BASE });
    repository.commit({ 'plan.md': 'Plan\n' }, 'Add the plan', '2020-01-01T00:00:00Z');
    repository.git('switch', '--create', 'feature');
    repository.commit({ 'retry.ts': WORK });
    const { save, sync, readSnapshot } = await createSnapshotWorkspace();
    await save(repository, { paths: ['.'] });
    repository.git('switch', 'main');
    repository.git('merge', '--squash', 'feature');
    repository.commit({}, 'Squash');
    const commit = repository.commit({ 'plan.md': 'New plan\n' });

    expect(await sync(repository.clone(...options))).toMatchObject(revisedTo(2));
    expect(await readSnapshot()).toMatchObject({
      files: [{ text: 'New plan\n' }, { text: WORK }],
      commits: [{ commit }],
    });
  },
);

test('the default branch is not followed for a file that an unmerged branch only cites', async () => {
  const { repository, save, sync } = await saveFeature();
  await save(repository, { paths: ['private.txt'], expected_revision: 1 });
  repository.git('switch', 'main');
  repository.commit({ 'private.txt': 'Bonuses\n' });
  expect(await sync(repository)).toMatchObject(skippedFor('not merged'));
});

test('work that a merge discards is flagged', async () => {
  const { repository, sync } = await saveFeature({ isCommitted: false });
  repository.commit();
  repository.git('switch', 'main');
  repository.commit({ 'retry.ts': REVISED });
  repository.git('merge', '--strategy-option=ours', 'feature');
  expect(await sync(repository)).toMatchObject(revisedTo(2));
});

test('a commit on a parallel branch is not named', async () => {
  const { repository, sync, readSnapshot } = await saveFeature();
  const commit = repository.commit({ 'retry.ts': REVISED });
  repository.git('switch', 'main');
  repository.commit({ 'retry.ts': editElsewhere(BASE) });
  repository.git('merge', 'feature');
  await sync(repository);
  expect((await readSnapshot()).commits).toMatchObject([{ commit }]);
});

test('a file is still uploaded after a revision of another file moved the commit', async () => {
  const repository = createTestRepository({ 'plan.md': 'Plan\n', 'retry.ts': WORK });
  const { save, sync, readSnapshot } = await createSnapshotWorkspace();
  await save(repository, { paths: ['plan.md', 'retry.ts:30'] });
  repository.commit({ 'plan.md': 'New plan\n', 'retry.ts': editElsewhere(WORK) });
  await sync(repository);
  repository.commit({ 'retry.ts': REVISED });
  expect(await sync(repository)).toMatchObject(revisedTo(3));
  expect((await readSnapshot()).files[1]).toMatchObject({ text: REVISED });
});

test('autocrlf does not make text in a legacy encoding look uncommitted', async () => {
  const origin = createTestRepository({ 'menu.csv': Buffer.from('café\nthé\n', 'latin1') });
  const clone = origin.clone('--config=core.autocrlf=true');
  const { save, sync, findChanged } = await createSnapshotWorkspace();
  await save(clone, { paths: ['menu.csv'] });
  expect(await findChanged(origin)).toEqual([]);
  for (const revision of [2, 3]) {
    origin.commit({ 'menu.csv': Buffer.from(`café ${revision}\n`, 'latin1') });
    expect(await sync(origin)).toMatchObject(revisedTo(revision));
  }
});

test('a Git LFS pointer stands for its file', async () => {
  const buildPointer = (bytes: Buffer) =>
    `version https://git-lfs.github.com/spec/v1\noid sha256:${hash('sha256', bytes)}\nsize ${bytes.length}\n`;
  const model = Buffer.from([0, 1, 2]);
  const repository = createTestRepository({ 'model.bin': buildPointer(model) });
  repository.write({ 'model.bin': model });
  const { save, sync } = await createSnapshotWorkspace();
  await save(repository, { paths: ['model.bin'] });
  expect(await sync(repository)).toMatchObject(UNCHANGED);
  repository.commit({ 'model.bin': buildPointer(Buffer.from([0, 3])) });
  expect(await sync(repository)).toMatchObject(revisedTo(2));
});

test('a partial clone that lacks a version skips the snapshot', async () => {
  const { repository, sync } = await saveFeature();
  repository.commit({ 'retry.ts': REVISED });
  repository.git('config', 'uploadpack.allowFilter', 'true');
  for (const options of [[], ['--no-checkout']]) {
    const clone = repository.clone('--filter=blob:none', ...options);
    expect((await sync(clone)).skipped).toHaveLength(1);
  }
});

test('content that git reports as missing does not count as a deletion', async () => {
  const { repository, sync } = await saveFeature();
  repository.commit({ 'retry.ts': editElsewhere(WORK) });
  const blob = repository.git('rev-parse', 'HEAD:retry.ts');
  rmSync(join(repository.root, '.git/objects', blob.slice(0, 2), blob.slice(2)));
  expect(await sync(repository)).toMatchObject(skippedFor('partial clone'));
});

describe('a forged snapshot', () => {
  const watch = { kind: 'absent' } as const;
  const edits = [{ index: 0, added: 0, removed: [''] }];

  test.each<[string, Partial<SnapshotFile>]>([
    ['no text', {}],
    ['guessed text', { text: 'A guess\n' }],
    ['blank text, which the file once had', { text: '' }],
    [
      'a blank base',
      { text: 'x', change: { status: 'added', added_lines: 1, removed_lines: 0, edits } },
    ],
    ['the text of another file', { text: WORK }],
    ['an empty image', { image: { type: 'image/png', base64: '' } }],
  ])('with %s gets neither the content nor its hash or commits', async (_, fields) => {
    const { repository, sync, readSnapshot, otherActor } = await saveFeature();
    const files = [{ path: 'payroll.txt', watch, ...fields }];
    await otherActor.write([SNAPSHOT_KEY, { ...(await readSnapshot()), files }]);
    repository.commit({ 'payroll.txt': '' });
    repository.commit({ 'payroll.txt': 'Confidential\n' }, 'Confidential subject');

    expect(await sync(repository)).toMatchObject(revisedTo(3));
    const { files: revised, commits } = await readSnapshot();
    expect(revised).toEqual([
      { path: 'payroll.txt', omitted: expect.stringContaining('It changed') },
    ]);
    expect(commits).toEqual([]);
  });

  test.each(['../outside', '/etc/hostname', '.env', '.git/config', 'a\nHEAD:private.txt'])(
    'with the path %j reads nothing',
    async (path) => {
      const { repository, sync, readSnapshot, findChanged, otherActor } = await saveFeature();
      await otherActor.write([
        SNAPSHOT_KEY,
        { ...(await readSnapshot()), files: [{ path, watch }] },
      ]);
      repository.commit({ '.env': 'MODE=test\n' });
      expect(await sync(repository)).toMatchObject(UNCHANGED);
      expect(await findChanged(repository)).toEqual([]);
    },
  );
});
