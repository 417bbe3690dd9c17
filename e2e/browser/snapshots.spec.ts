import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { join } from 'node:path';
import { buildHandoff } from '#/testing/builders.ts';
import { readPastedText } from '../support/browser/clipboard.ts';
import { expect, expectAccessible, signIn, test } from '../support/browser/journey.ts';
import { buildAccessEnv, runCli } from '../support/cli.ts';

const KEY = 'snapshot:launch:retry';
const ONE_PIXEL_GIF = Buffer.from(
  'R0lGODlhAQABAIAAAP///wAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==',
  'base64',
);

/** `createTestRepository` cannot be used here, because it depends on Vitest's hooks. */
function createRepository(cwd: string) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: devNull };
  const identity = ['-c', 'user.name=Sample Author', '-c', 'user.email=author@example.com'];
  const runGit = (...args: string[]) =>
    execFileSync('git', [...identity, ...args], { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  mkdirSync(cwd, { recursive: true });
  runGit('init', '--initial-branch=main');

  /** Returns the abbreviated commit id. */
  function commitFiles(subject: string, files: Record<string, string | Buffer>) {
    for (const [path, content] of Object.entries(files)) writeFileSync(join(cwd, path), content);
    runGit('add', '--all');
    runGit('commit', '--message', subject);
    return runGit('rev-parse', 'HEAD').slice(0, 7);
  }
  return { runGit, commitFiles };
}

test('sync confirms a snapshot on the open page, and then flags the commit that changed it', async ({
  page,
  createWorkspace,
}, testInfo) => {
  const workspace = await createWorkspace();
  const cwd = testInfo.outputPath('repository');
  const { runGit, commitFiles } = createRepository(cwd);
  async function runSnapshotCommand(...args: string[]) {
    const env = { ...buildAccessEnv(workspace.url, workspace.key), PATH: process.env.PATH! };
    expect(await runCli(['snapshot', ...args], { env, cwd })).toMatchObject({ status: 0 });
  }

  commitFiles('Start', { 'retry.ts': 'retry once\n' });
  runGit('switch', '--create', 'retry');
  commitFiles('Retry twice', { 'retry.ts': 'retry twice\n', 'chart.gif': ONE_PIXEL_GIF });
  await runSnapshotCommand('save', KEY, '--since', 'main');
  await workspace.write(
    buildHandoff('retry', { evidence: [{ key: KEY, revision: 1 }], contributed_by: 'reviewer' }),
  );

  await signIn(page, workspace);
  await page.getByRole('option', { name: /Summary of retry/ }).click();
  await expect(page.getByText('Not checked since it was saved')).toBeVisible();
  await page.getByRole('button', { name: 'Copy command' }).click();
  await expect(page.getByText('Copied')).toBeAttached();
  expect(await readPastedText(page)).toContain(`snapshot sync --url ${workspace.url}`);
  await page.getByRole('button', { name: KEY }).click();
  await page.getByRole('button', { name: /^retry.ts/ }).click();
  await expect(page.getByRole('deletion')).toHaveText('once');
  await page.getByRole('button', { name: /^chart.gif/ }).click();
  await expect(page.getByRole('img', { name: 'chart.gif' })).toBeVisible();
  await expectAccessible(page);

  const unrelatedCommit = commitFiles('Add notes', { 'notes.txt': 'unrelated\n' });
  await runSnapshotCommand('sync');
  await expect(page.getByText(`Watched lines unchanged at ${unrelatedCommit}`)).toBeVisible();

  const commit = commitFiles('Remove the limit', { 'retry.ts': 'retry forever\n' });
  await runSnapshotCommand('sync');
  await expect(page.getByRole('option', { name: /Summary of retry/ })).toContainText(
    'Evidence changed',
  );
  await expect(page.getByRole('list', { name: /^Commits/ })).toHaveText(
    `Remove the limit Sample Author ${commit}`,
  );

  await page.keyboard.press('d');
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('1 of 2 files changed');
  await expect(dialog.getByRole('insertion')).toHaveText('forever');
  await expectAccessible(page);
});
