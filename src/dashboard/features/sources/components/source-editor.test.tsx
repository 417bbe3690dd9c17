import { screen, waitFor, within } from '@testing-library/react';
import { expect, test } from 'vitest';
import { navigate } from '#/dashboard/lib/router.ts';
import { buildHandoff } from '#/testing/builders.ts';
import { renderApp } from '#/testing/render-app.tsx';

type App = Awaited<ReturnType<typeof renderApp>>;

const findField = (label: string) =>
  screen.findByLabelText<HTMLTextAreaElement>(label, { selector: 'input, textarea' });
const clickText = async ({ user }: App, text: string | RegExp) =>
  user.click(await screen.findByText(text));

async function fillField({ user }: App, label: string, text: string) {
  await user.clear(await findField(label));
  await user.paste(text);
}

async function uploadFile({ user }: App, name: string, content: string) {
  await findField('Content');
  await user.upload(document.querySelector('input[type=file]')!, new File([content], name));
}

async function expectSavedValue(app: App, key: string, expected: string) {
  await clickText(app, /^Save (as r\d|source)$/);
  await clickText(app, 'I understand that the whole workspace is shared');
  await clickText(app, 'Go on');
  await waitFor(async () => expect((await app.read(key))?.value).toBe(expected));
}

test.each([
  ['CRLF', 'a\r\nb\r\nc\r\n', 'a\r\nB\r\nc\r\n'],
  ['mixed', 'a\r\nb\nc\r\n', 'a\r\nB\nc\r\n'],
])('an edit keeps %s line endings', async (_, original, expected) => {
  const app = await renderApp('/sources/spec?mode=revise', [['spec', original]]);
  await fillField(app, 'Content', 'a\nB\nc\n');
  await expectSavedValue(app, 'spec', expected);
});

test.each(['a\r\nB\r\n', 'a\nB\n'])('the file %j keeps a CRLF source CRLF', async (content) => {
  const app = await renderApp('/sources/spec?mode=revise', [['spec', 'a\r\nb\r\n']]);
  await uploadFile(app, 'spec.txt', content);
  await waitFor(async () => expect(await findField('Content')).toHaveValue('a\nB\n'));
  await expectSavedValue(app, 'spec', 'a\r\nB\r\n');
});

test('a merge combines both edits with the line endings of the newer revision', async () => {
  const app = await renderApp('/sources/spec?mode=revise', [['spec', 'a\nb\nc']]);
  await fillField(app, 'Content', 'a\nb\nC');
  await app.write(['spec', 'A\r\nb\r\nc']);
  await clickText(app, 'Review and merge');
  await clickText(app, 'Both changes');
  await clickText(app, 'Merge');
  await expectSavedValue(app, 'spec', 'A\r\nb\r\nC');
});

test('a new source keeps the line endings of its file through an edit', async () => {
  const app = await renderApp('/sources?mode=new');
  await uploadFile(app, 'notes.txt', 'a\r\nb');
  await waitFor(async () => expect(await findField('Key')).toHaveValue('notes'));
  await app.user.type(await findField('Content'), '{Enter}c');
  await expectSavedValue(app, 'notes', 'a\r\nb\r\nc');
});

test('another file replaces a suggested key, but not a typed key', async () => {
  const app = await renderApp('/sources?mode=new');
  async function replaceFile(name: string) {
    await uploadFile(app, `${name}.txt`, name);
    await clickText(app, 'Replace');
    await waitFor(async () => expect(await findField('Content')).toHaveValue(name));
  }
  await uploadFile(app, 'first.txt', 'first');
  await waitFor(async () => expect(await findField('Key')).toHaveValue('first'));
  await replaceFile('second');
  expect(await findField('Key')).toHaveValue('second');
  await fillField(app, 'Key', 'doc:plan');
  await replaceFile('third');
  expect(await findField('Key')).toHaveValue('doc:plan');
});

test('a draft resumed from /new names the handoffs that cite its source', async () => {
  const app = await renderApp('/sources/spec?mode=revise', [['spec', 'a'], buildHandoff('venue')]);
  await fillField(app, 'Content', 'b');
  navigate('/new');
  await findField('Summary');
  await clickText(app, 'spec');
  const editor = within(await screen.findByRole('form', { name: 'Revise spec' }));
  expect(editor.getByText('Saving changes the evidence of 1 open handoff')).toBeVisible();
  expect(editor.getByText('Summary of venue')).toBeVisible();
});
