import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { buildHandoff } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';

test('"Since you last acted" finds a write that is 2,100 revisions old', async () => {
  await renderApp('/handoffs/launch/venue', [
    ['spec', 'a'],
    buildHandoff('venue', { contributed_by: 'reviewer' }),
    ...Array.from({ length: 2100 }, (_, index) =>
      buildHandoff('venue', { reason: `Step ${index}` }),
    ),
  ]);
  expect(await screen.findByText('r1 → r2101')).toBeVisible();
});
