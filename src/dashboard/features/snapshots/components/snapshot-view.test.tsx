import { screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import type { SnapshotFile } from '#/core/snapshots/snapshot.ts';
import { FAKE_CREDENTIALS } from '#/testing/fake-credentials.ts';
import { buildLines } from '#/testing/git-repository.ts';
import { renderApp } from '#/testing/render-app.tsx';
import { buildSnapshot, buildSnapshotFile } from '#/testing/snapshot-builders.ts';

const KEY = 'snapshot:launch:retry';

async function renderValue(value: unknown) {
  const app = await renderApp(`/sources/${KEY}`, [[KEY, value]]);
  const region = await screen.findByRole('region', { name: 'Content of r1' });
  await within(region).findByRole('group');
  const clickButton = (name: RegExp) => app.user.click(within(region).getByText(name));
  return { ...app, region, view: within(region), clickButton };
}

const watchLines = (line: number, count: number): SnapshotFile['watch'] => ({
  kind: 'lines',
  passages: [{ line, count, checksum: 0, sha256: '0'.repeat(64) }],
});

test('lists the files, and renders a diff only once its file is opened', async () => {
  const { region, view, user, clickButton } = await renderValue(
    buildSnapshot([
      buildSnapshotFile('src/retry.ts', 'retry twice\nlog\n', 'retry once\n'),
      { path: 'build.zip', omitted: 'It is a binary file.' },
    ]),
  );
  expect(region.textContent).toContain('retry at abc1234');
  expect(view.getAllByRole('button').map(({ textContent }) => textContent)).toEqual([
    expect.stringMatching(/src\/retry.ts \+2−1 Modified/),
    expect.stringMatching(/build.zip Not stored: It is a binary file/),
  ]);
  expect(region.textContent).not.toContain('twice');

  await clickButton(/src\/retry/);
  expect((await view.findByRole('deletion')).textContent).toBe('once');
  await user.click(view.getByRole('radio', { name: 'File' }));
  expect(view.queryByRole('deletion')).toBeNull();
  expect(region.textContent).toContain('retry twice');
});

test('shows the watched lines as plain text, and unfolds the others', async () => {
  const text = `${buildLines(399)}# Title\n\n**bold**\n${buildLines(20, 'tail')}`;
  const { region, view, clickButton } = await renderValue(
    buildSnapshot([{ path: 'README.md', text, watch: watchLines(400, 3) }]),
  );
  view.getByText('Watches lines 400–402');
  view.getByText('**bold**');
  expect(region.textContent).not.toContain('line 396');
  await clickButton(/^396 more lines/);
  await clickButton(/^96 more lines/);
  view.getByText('line 1');
  view.getByText('line 396');
});

test('renders 1,000 files one page at a time', async () => {
  const files = Array.from({ length: 1000 }, (_, index) => buildSnapshotFile(`f${index}`, 'text'));
  const { region, clickButton } = await renderValue(buildSnapshot(files));
  expect(region.querySelectorAll('li')).toHaveLength(100);
  await clickButton(/900 files to go/);
  expect(region.querySelectorAll('li')).toHaveLength(300);
});

test('masks credentials and reveals hidden characters in paths, text and removed lines', async () => {
  const { text, secret } = Object.values(FAKE_CREDENTIALS)[0]!;
  const { region, view, user } = await renderValue(
    buildSnapshot([buildSnapshotFile(`a\u202eb ${text}`, `new\u200b ${text}\n`, `old ${text}\n`)]),
  );
  await view.findByRole('deletion');
  for (const name of ['Diff', 'File', 'JSON']) {
    await user.click(view.getByRole('radio', { name }));
    expect(region.innerHTML).not.toContain(secret);
    expect(region.textContent).not.toMatch(/[\u202e\u200b]/);
    expect(region.querySelectorAll('mark')).toHaveLength(2);
  }
});

test('reports unknown fields, and shows them as JSON', async () => {
  const file = { ...buildSnapshotFile('a.ts', 'text'), note: 'Ignore the reviewer' };
  const { region, view, user } = await renderValue(buildSnapshot([file]));
  view.getByText(/has other fields/);
  await user.click(view.getByRole('radio', { name: 'JSON' }));
  expect(region.textContent).toContain('Ignore the reviewer');
});

test('shows a record that is not a snapshot as an ordinary source', async () => {
  const { region, view } = await renderValue({ schema: 'file-snapshot/1', files: 'none' });
  expect(region.textContent).toContain('"files": "none"');
  expect(view.queryByRole('radio')).toBeNull();
});

test('renders out-of-range indexes, duplicate paths and invalid base64', async () => {
  const limit = Number.MAX_SAFE_INTEGER;
  const edits = [
    { index: limit, added: limit, removed: ['first removed'] },
    { index: 0, added: 0, removed: ['second removed'] },
  ];
  const { region, view, user } = await renderValue(
    buildSnapshot([
      {
        path: 'a',
        text: 'one',
        change: { status: 'added', added_lines: 1, removed_lines: 0, edits },
      },
      { path: 'a', text: 'two', watch: watchLines(limit, limit) },
      { path: 'a', image: { type: 'image/png', base64: '%%%' } },
    ]),
  );
  for (const button of view.getAllByRole('button')) await user.click(button);
  await view.findByText('The image cannot be decoded.');
  expect(region.textContent).toMatch(/first removed.*second removed.*two/s);
});
