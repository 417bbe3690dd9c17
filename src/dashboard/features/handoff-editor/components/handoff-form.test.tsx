import { act, screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { FormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { navigate } from '#/dashboard/lib/router.ts';
import { useSessionStore } from '#/dashboard/lib/session/session.ts';
import { buildHandoff } from '#/testing/builders.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { renderApp } from '#/testing/render-app.tsx';

type App = Awaited<ReturnType<typeof renderApp>>;

const findField = (label: string) =>
  screen.findByLabelText(label, { selector: 'input, textarea, select' });
const clickText = async ({ user }: App, name: string) => user.click(await screen.findByText(name));

async function fillField({ user }: App, label: string, text: string) {
  await user.clear(await findField(label));
  await user.paste(text);
}

async function acknowledgeScope(app: App) {
  await clickText(app, 'I understand that the whole workspace is shared');
  await clickText(app, 'Go on');
}

test('shows each error at its field, and focuses the first invalid field', async () => {
  const app = await renderApp('/new');
  await fillField(app, 'Summary', 'Fine');
  await fillField(app, 'Next step', 'x'.repeat(8001));
  await fillField(app, 'Id', 'not valid');
  await app.user.clear(await findField('Expires'));
  await clickText(app, 'File handoff');

  expect(await findField('Reason')).toHaveFocus();
  expect(await findField('Reason')).toHaveAccessibleDescription('Required');
  expect(await findField('Next step')).toHaveAccessibleDescription(
    /Use at most 8,000 characters, not 8,0/,
  );
  expect(await findField('Id')).toHaveAccessibleDescription(/Use letters, digits/);
  expect(await findField('Expires')).toHaveAccessibleDescription('Choose a date and a time');
  expect(screen.getByText('Add evidence')).toHaveAccessibleDescription('Pin at least one record');
  expect(await app.watermark()).toBe(0);
});

test('derives the id from the summary until it is edited, and rejects a duplicate id', async () => {
  const app = await renderApp('/new', [buildHandoff('hall', { project: 'launch-plan' })]);
  await fillField(app, 'Project', 'Launch Plan');
  expect(await screen.findByRole('option', { name: 'launch-plan' })).toBeVisible();
  await fillField(app, 'Summary', 'Hall');
  expect(await findField('Project')).toHaveValue('launch-plan');
  expect(await findField('Id')).toHaveValue('hall-2');

  await fillField(app, 'Id', 'hall');
  await fillField(app, 'Summary', 'Something else');
  await clickText(app, 'File handoff');
  expect(await findField('Id')).toHaveValue('hall');
  expect(await findField('Id')).toHaveAccessibleDescription(/has a handoff with this id already/);
});

test('repairs a malformed handoff from its valid fields', async () => {
  const evidence = ['junk', { key: 'spec', revision: 1 }];
  const malformed = {
    ...buildHandoff('hall'),
    id: 'other',
    status: 'approved',
    reason: 7,
    evidence,
  };
  const app = await renderApp('/handoffs/launch/hall/edit', [
    ['spec', 'One'],
    ['handoff:launch:hall', malformed],
  ]);
  expect(await screen.findByText('This handoff is malformed')).toBeVisible();
  await fillField(app, 'Reason', 'Repaired');
  await clickText(app, 'Save changes');
  await acknowledgeScope(app);
  await waitFor(() => expect(location.pathname).toBe('/handoffs/launch/hall'));
  const { expires_at } = malformed;
  expect(await app.readHandoff('hall')).toEqual(
    buildHandoff('hall', {
      status: 'proposed',
      reason: 'Repaired',
      contributed_by: 'reviewer',
      expires_at,
    }),
  );
});

test('masks a stored credential, and saves the mask only after confirmation', async () => {
  const stored = buildHandoff('hall', { reason: `Use ${buildFakeCredential()}` });
  const app = await renderApp('/handoffs/launch/hall/edit', [['spec', 'One'], stored]);
  expect(await findField('Reason')).toHaveValue('Use [masked GitHub token]');
  await clickText(app, 'Save changes');
  await clickText(app, 'Save with the mask');
  await acknowledgeScope(app);
  await waitFor(() => expect(location.pathname).toBe('/handoffs/launch/hall'));
  expect((await app.readHandoff('hall')).reason).toBe('Use [masked GitHub token]');
});

test('requires a new expiry to edit an expired handoff, but not to close it', async () => {
  const expired = buildHandoff('hall', { expires_at: '2020-01-01T00:00:00Z' });
  const app = await renderApp('/handoffs/launch/hall/edit', [['spec', 'One'], expired]);
  await app.user.selectOptions(await findField('Status'), 'in_progress');
  await clickText(app, 'Save changes');
  await acknowledgeScope(app);
  await screen.findByText(/Choose a time in the future/);
  expect(await findField('Expires')).toHaveFocus();

  await app.user.selectOptions(await findField('Status'), 'closed');
  await clickText(app, 'Save changes');
  await waitFor(async () => expect((await app.readHandoff('hall')).status).toBe('closed'));
});

test('shows the read-only reason instead of the form for a read key', async () => {
  await renderApp('/new', [], 'read');
  expect(await screen.findByText(/This key can only read/, { selector: 'div' })).toBeVisible();
  expect(screen.queryByLabelText('Summary')).toBeNull();
});

test('reports and removes invisible characters copied from the original', async () => {
  const original = buildHandoff('hall', { reason: 'Pay\u{e0061}\u{e0062} the 👩‍💻\u202e.' });
  const app = await renderApp('/handoffs/launch/hall/correct', [['spec', 'One'], original]);
  expect(await findField('Reason')).toHaveAccessibleDescription(/hidden text: ab/);
  await clickText(app, 'Remove them');
  expect(await findField('Reason')).toHaveValue('Pay the 👩‍💻.');
});

test.each([
  ['edit', 'handoff:launch:hall', '/handoffs/launch/hall/edit', 'Save changes'],
  ['source', 'spec', '/sources/spec?mode=revise', 'Save as r2'],
] as const)(
  'requires merging the %s form’s draft with the current revision after a backup restore',
  async (form, subject, path, saveLabel) => {
    const app = await renderApp('/', [
      ['spec', 'Theirs'],
      buildHandoff('hall', { reason: 'Theirs' }),
    ]);
    const state = useSessionStore.getState().state;
    if (state.status !== 'open') throw new Error('Not signed in.');
    const content =
      form === 'source'
        ? { key: 'spec', format: 'text', text: 'Mine' }
        : {
            ...(await app.readHandoff('hall')),
            reason: 'Mine',
            closesOriginal: false,
            carriesPins: false,
          };
    new FormDraft(state.session, { form, subject }, z.unknown()).save('Draft', {
      ...content,
      base: 5,
    });
    act(() => navigate(path));

    await screen.findByText(/A backup was restored/);
    await clickText(app, saveLabel);
    const merge = within(await screen.findByRole('dialog', { name: /Merge with r1/ }));
    expect(merge.getAllByRole('radio')).toHaveLength(2);
    expect(await app.watermark()).toBe(2);

    await app.user.click(merge.getByRole('radio', { name: 'Mine' }));
    await app.user.click(merge.getByRole('button', { name: 'Merge' }));
    await clickText(app, saveLabel);
    await acknowledgeScope(app);
    await waitFor(async () => expect((await app.read(subject))?.revision).toBe(2));
    expect(JSON.stringify((await app.read(subject))?.value)).toContain('Mine');
  },
);

test('preserves the list parameters after cancel and after save', async () => {
  const list = '?view=inbox&project=launch&q=hall';
  const getCurrentUrl = () => location.pathname + location.search;
  const app = await renderApp(`/handoffs/launch/hall${list}`, [
    ['spec', 'One'],
    buildHandoff('hall'),
  ]);
  await screen.findByText('Reason for hall');
  await app.user.keyboard('f');
  await clickText(app, 'Cancel');
  await waitFor(() => expect(getCurrentUrl()).toBe(`/handoffs/launch/hall${list}`));

  await screen.findByText('Reason for hall');
  await app.user.keyboard('e');
  await fillField(app, 'Reason', 'Repaired');
  await clickText(app, 'Save changes');
  await acknowledgeScope(app);
  await waitFor(() => expect(getCurrentUrl()).toBe(`/handoffs/launch/hall${list}`));
});
