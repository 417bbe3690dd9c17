import { screen } from '@testing-library/react';
import { expect, test } from 'vitest';
import { buildHandoff, type Write } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { renderApp } from '#/testing/render-app.tsx';

const SECRET = buildFakeCredential();
const KEY = `manifest:${SECRET}`;
const WRITES: Write[] = [buildHandoff(SECRET), [KEY, 'Harmless']];

test.each([
  ['Sources', `/sources/${KEY}`, true],
  ['Activity', '/activity?event=2', true],
  ['the source editor', `/sources/${KEY}?mode=revise`, true],
  ['Verify', `/verify?manifest=${KEY}@1`, false],
])('a credential in a key is masked in %s', async (_, path, isFlagged) => {
  await renderApp(path, WRITES);
  await screen.findAllByText(/manifest:\[masked GitHub token\]/);
  await screen.findAllByText(/Harmless/);
  expect(screen.queryAllByText('Holds a credential').length > 0).toBe(isFlagged);
  expect(document.body).not.toHaveTextContent(SECRET);
});

test('a credential in a key is masked in the evidence picker', async () => {
  const { user } = await renderApp('/new', WRITES);
  await user.click(await screen.findByText('Add evidence'));
  await screen.findByText('Harmless');
  await screen.findByText('handoff:launch:[masked GitHub token]');
  expect(document.body).not.toHaveTextContent(SECRET);
});
