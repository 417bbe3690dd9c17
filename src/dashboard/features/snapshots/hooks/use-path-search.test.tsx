import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import type { Write } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';
import { buildSnapshot, buildSnapshotFile } from '#/testing/snapshot-builders.ts';

const WRITES: Write[] = [
  ['snapshot:docs', buildSnapshot([buildSnapshotFile('docs/README.md', 'text')])],
  ['snapshot:code', buildSnapshot([buildSnapshotFile('src/retry.ts', 'See the readme.')])],
  ['snapshot-checks:0123456789abcdef', { schema: 'snapshot-checks/1', commits: [], checks: [] }],
];

function expectOptions(listName: string, patterns: RegExp[]) {
  return waitFor(() => {
    const options = within(screen.getByRole('listbox', { name: listName })).getAllByRole('option');
    expect(options.map(({ textContent }) => textContent)).toEqual(
      patterns.map((pattern) => expect.stringMatching(pattern)),
    );
  });
}

test('Sources omits check logs, and finds snapshots by their current paths', async () => {
  const { user, write } = await renderApp('/sources', WRITES);
  await expectOptions('Sources', [/snapshot:code/, /snapshot:docs/]);
  await user.type(screen.getByRole('searchbox'), 'readme');
  await expectOptions('Sources', [/snapshot:docs.*docs\/README.md/]);
  await write(['snapshot:code', buildSnapshot([buildSnapshotFile('src/readme.ts', '')])]);
  await expectOptions('Sources', [/src\/readme.ts/, /docs\/README.md/]);
});

test('the evidence picker omits check logs, and matches a key and a path together', async () => {
  const { user } = await renderApp('/new', WRITES);
  await user.click(await screen.findByRole('button', { name: 'Add evidence' }));
  await expectOptions('Records', [/snapshot:code/, /snapshot:docs/]);
  await user.type(screen.getByRole('searchbox', { name: /Search records/ }), 'code retry.ts');
  await expectOptions('Records', [/snapshot:code.*src\/retry.ts/]);
});
