import { screen, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { renderApp } from '#/testing/render-app.tsx';
import { buildCommitId, buildSnapshot, buildSnapshotFile } from '#/testing/snapshot-builders.ts';

const KEY = 'snapshot:launch:retry';
const UNCHANGED_FILE = buildSnapshotFile('same.ts', 'same\n');

async function renderDiff(...values: unknown[]) {
  await renderApp(
    `/sources/${KEY}?from=1`,
    values.map((value) => [KEY, value]),
  );
  const region = await screen.findByRole('region', { name: /^Changes from r1/ });
  await within(region).findByRole('group');
  return { region, view: within(region) };
}

function buildRevision(text: string, commit: string, subject: string) {
  return buildSnapshot([UNCHANGED_FILE, buildSnapshotFile('retry.ts', text)], {
    commits: [{ commit: buildCommitId(commit), author: 'Priya', subject, paths: ['retry.ts'] }],
  });
}

test('lists the commits of every later revision, and only the files that differ', async () => {
  const { region, view } = await renderDiff(
    buildRevision('retry once\n', 'aaaaaaa', 'Add a retry'),
    buildRevision('retry twice\n', 'bbbbbbb', 'Add another'),
    buildRevision('retry forever\n', 'ccccccc', 'Remove the limit'),
  );
  await view.findByText('Add another');
  const commits = within(view.getByRole('list', { name: /^Commits/ })).getAllByRole('listitem');
  expect(commits.map(({ textContent }) => textContent)).toEqual([
    'Remove the limit Priya ccccccc',
    'Add another Priya bbbbbbb',
  ]);
  view.getByText('1 of 2 files changed');
  await view.findByRole('img', { name: '1 line added, 1 removed' });
  expect(region.textContent).not.toContain('same.ts');
  expect((await view.findByRole('insertion')).textContent).toBe('forever');
  screen.getByText('1 file changed in ccccccc: Remove the limit');
});

test('distinguishes a deleted file from an omitted one and an unlisted one', async () => {
  const { view } = await renderDiff(
    buildSnapshot(
      ['deleted', 'omitted', 'unlisted'].map((path) => buildSnapshotFile(path, 'text')),
    ),
    buildSnapshot([
      { path: 'deleted', watch: { kind: 'absent' } },
      { path: 'omitted', omitted: 'It changed.' },
    ]),
  );
  const items = within(view.getByRole('list', { name: 'Changed files' })).getAllByRole('listitem');
  expect(items.map(({ textContent }) => textContent)).toEqual([
    expect.stringMatching(/Deleted.*Removed: text/),
    expect.stringMatching(/It changed.*the new content is not stored/),
    expect.stringMatching(/No longer listed/),
  ]);
});

test('shows a change to the second of two duplicate paths', async () => {
  const { view } = await renderDiff(
    buildSnapshot([UNCHANGED_FILE, buildSnapshotFile('same.ts', 'allow none\n')]),
    buildSnapshot([UNCHANGED_FILE, buildSnapshotFile('same.ts', 'allow all\n')]),
  );
  expect((await view.findByRole('insertion')).textContent).toBe('all');
});

test('shows the generic diff if one revision is not a snapshot', async () => {
  const { view } = await renderDiff(buildSnapshot([UNCHANGED_FILE]), 'plain text');
  view.getByText('It was JSON, and is now text.');
});
