import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { buildHandoff } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';

const STALE_TITLE = 'Changed since it was cited: r1 → r3';

test.each([
  ['?from=1&revision=2', ['Changes from r1 to r2', STALE_TITLE]],
  ['?revision=2', ['Content of r2', STALE_TITLE]],
  ['', [STALE_TITLE, 'Content of r3']],
])('/sources/spec%s orders its sections as %j', async (query, expected) => {
  await renderApp(`/sources/spec${query}`, [
    ['spec', 'one'],
    buildHandoff('venue'),
    ['spec', 'two'],
    ['spec', 'three'],
  ]);
  await screen.findByText(STALE_TITLE);
  const titles = screen.getAllByRole('heading', { level: 3 }).map(({ textContent }) => textContent);
  expect(titles.slice(0, 2)).toEqual(expected);
});
