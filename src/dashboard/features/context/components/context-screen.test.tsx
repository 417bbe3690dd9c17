import { screen, waitFor, within } from '@testing-library/react';
import { expect, it } from 'vitest';
import { buildHandoff, type Write } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { renderApp } from '#/testing/render-app.tsx';

const SPEC: Write = ['spec', 'Ship in May'];
const buildContextUrl = (ids: string[]) =>
  `/context?project=launch${ids.map((id) => `&record=handoff:launch:${id}@1`).join('')}`;
const getCopyButton = () => screen.getByRole('button', { name: 'Copy the context' });

it('disables fixes for a read key, and masks credentials', async () => {
  const writes = [
    SPEC,
    buildHandoff('stale'),
    SPEC,
    buildHandoff('leak', { summary: buildFakeCredential() }),
  ];
  await renderApp(buildContextUrl(['stale', 'leak']), writes, 'read');
  const problems = within(await screen.findByRole('list', { name: 'Problems' }));
  for (const name of ['Re-pin to r2', 'Edit handoff']) {
    expect(problems.getByRole('button', { name })).toHaveAccessibleDescription(/only read/);
  }
  await problems.findByText(/masked GitHub token/);
  expect(document.body).not.toHaveTextContent(buildFakeCredential());
});

it('disables the CLI command when a record key looks like a flag', async () => {
  await renderApp(`${buildContextUrl(['a'])}&record=--url@1&record=$(id)@1`, [
    SPEC,
    buildHandoff('a'),
  ]);
  await screen.findByText('It is not a handoff of this project.');
  expect(screen.getByRole('alert')).toHaveTextContent('Left out 1 record');
  expect(screen.getByRole('button', { name: 'Copy as a CLI command' })).toHaveAttribute(
    'aria-disabled',
    'true',
  );
});

it('suggests the minimum budget, and disables a 17th handoff', async () => {
  const ids = Array.from({ length: 16 }, (_, index) => `h${index}`);
  const { user } = await renderApp(`${buildContextUrl(ids)}&budget=512`, [
    SPEC,
    ...[...ids, 'extra'].map((id) => buildHandoff(id)),
  ]);
  await user.click(await screen.findByText(/^Raise it to/));
  await screen.findByText('0 of 16 included');
  await user.keyboard('a');
  expect(await screen.findByLabelText(/Summary of extra/)).toBeDisabled();
});

it('hides the output while offline, and restores it on reconnect', async () => {
  const { faults } = await renderApp(buildContextUrl(['a']), [SPEC, buildHandoff('a')]);
  await screen.findByText(/Reason for a/);
  faults.set('offline', true);
  await screen.findByText('Could not check the selection');
  expect(getCopyButton()).toHaveAttribute('aria-disabled', 'true');
  faults.set('offline', false);
  await screen.findByText(/Reason for a/);
  expect(getCopyButton()).not.toHaveAttribute('aria-disabled');
});

it('updates the preview when a correction is filed and when it is closed', async () => {
  const { write } = await renderApp(buildContextUrl(['a']), [SPEC, buildHandoff('a')]);
  const output = await screen.findByTestId('exact-text');
  const correction = buildHandoff('b', { corrects: { key: 'handoff:launch:a', revision: 1 } });
  await write(correction);
  await waitFor(() =>
    expect(output).toHaveTextContent('"corrected_by":[{"key":"handoff:launch:b"'),
  );
  await write({ ...correction, status: 'closed' });
  await waitFor(() => expect(output).not.toHaveTextContent('corrected_by'));
});

it('reorders the output when a handoff is moved', async () => {
  const { user } = await renderApp(buildContextUrl(['a', 'b']), [
    SPEC,
    buildHandoff('a'),
    buildHandoff('b'),
  ]);
  await screen.findByTestId('exact-text');
  await user.click(screen.getByRole('button', { name: 'Move b up' }));
  await waitFor(() =>
    expect(screen.getByTestId('exact-text')).toHaveTextContent(/Reason for b.*Reason for a/),
  );
});

it.each(['2000000', '4096x'])('keeps the previous budget when %s is typed', async (text) => {
  const { user } = await renderApp(`${buildContextUrl(['a'])}&budget=1000`, [
    SPEC,
    buildHandoff('a'),
  ]);
  const field = await screen.findByRole('textbox', { name: 'Budget in bytes' });
  await user.clear(field);
  await user.type(field, text);
  expect(field).toHaveAccessibleDescription(/1,048,576/);
  await user.tab();
  expect(field).toHaveValue('1,000');
  expect(location.search).toMatch(/budget=1000$/);
});

it('shows the count of closed handoffs hidden in the picker', async () => {
  const writes = [SPEC, buildHandoff('a'), buildHandoff('b', { status: 'closed' })];
  const { user } = await renderApp(buildContextUrl([]), writes);
  await user.click(await screen.findByRole('button', { name: 'Choose handoffs' }));
  expect(await screen.findByText(/closed handoffs\. 1 is hidden/)).toBeVisible();
});
