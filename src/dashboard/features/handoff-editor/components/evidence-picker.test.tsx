import { fireEvent, screen, waitFor, within } from '@testing-library/react';
import { sha256 } from 'hash-wasm';
import { expect, test, vi } from 'vitest';
import { getUrlKey } from '#/dashboard/features/handoff-editor/utils/evidence-keys.ts';
import type { SelectedFile } from '#/dashboard/features/manifests/utils/file-selection.ts';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { renderApp } from '#/testing/render-app.tsx';
import { acknowledge, clickText, findField } from '#/testing/user-actions.ts';

// jsdom has no Worker. The browser test covers the real hasher.
vi.mock('#/dashboard/features/manifests/utils/hash-in-worker.ts', () => ({
  createWorkerHasher: () => async (files: Map<string, SelectedFile>) => {
    const hashes = new Map<string, string>();
    for (const [path, getFile] of files) {
      hashes.set(path, await sha256(new Uint8Array(await (await getFile()).arrayBuffer())));
    }
    return hashes;
  },
}));

const FORM_PATH = '/new?project=launch';
const PLAN_URL = 'https://example.com/plan?page=2';
const PLAN_KEY = getUrlKey(new URL(PLAN_URL));

async function dropFiles(files: File[]) {
  const dataTransfer = { types: ['Files'], items: [], files };
  fireEvent.drop(await findField('Reason'), { dataTransfer });
}

const waitUntilPinned = (key: string, revision = 1) =>
  waitFor(() =>
    expect(
      screen.getByText(key, { selector: 'fieldset button *' }).closest('button'),
    ).toHaveTextContent(`r${revision}`),
  );

test('several files become one snapshot, and each exclusion has a reason', async () => {
  const { user, read } = await renderApp(FORM_PATH);
  const secretFile = new File(['A=1'], '.env');
  const readSecretFile = vi.spyOn(secretFile, 'arrayBuffer');
  await dropFiles([
    new File(['Plan'], 'plan.unusual'),
    new File([new Uint8Array([0, 1])], 'tool.bin'),
    new File([buildFakeCredential()], 'run.log'),
    secretFile,
  ]);
  const list = await screen.findByLabelText('Files', { selector: 'ul' });
  expect(list).toHaveTextContent(/run\.logHash only\. It contains a credential/);
  expect(list).toHaveTextContent('tool.binHash only. It is a binary file.');
  expect(list).toHaveTextContent('.envLeft out. A file of this name usually contains secrets.');

  await clickText(user, 'Save and pin');
  await acknowledge(user);
  await waitUntilPinned('snapshot:launch:files');
  expect((await read('snapshot:launch:files'))?.value).toEqual({
    schema: 'file-snapshot/1',
    files: [
      { path: 'plan.unusual', sha256: await sha256('Plan'), size: 4, text: 'Plan' },
      expect.objectContaining({ path: 'run.log', omitted: expect.any(String) }),
      expect.objectContaining({ path: 'tool.bin', omitted: expect.any(String) }),
    ],
  });
  expect(readSecretFile).not.toHaveBeenCalled();
});

test('more than 1,000 files are refused before any is read', async () => {
  await renderApp(FORM_PATH);
  const files = Array.from({ length: 1001 }, (_, index) => new File([''], `${index}.txt`));
  const readFirstFile = vi.spyOn(files[0]!, 'arrayBuffer');
  await dropFiles(files);
  await screen.findByText(/has more than 1,000 files/);
  expect(readFirstFile).not.toHaveBeenCalled();
});

test('an oversized image that cannot be shrunk cannot be saved', async () => {
  await renderApp(FORM_PATH);
  await dropFiles([new File([new Uint8Array(2 ** 21)], 'image.png', { type: 'image/png' })]);
  await screen.findByText(/It does not fit/);
  expect(screen.getByText('Save and pin')).toHaveAttribute('aria-disabled', 'true');
});

test('pasting text that comes with an image is left to the field', async () => {
  await renderApp(FORM_PATH);
  const files = [new File([''], 'image.png', { type: 'image/png' })];
  const clipboardData = { files, getData: () => 'A1' };
  expect(fireEvent.paste(await findField('Reason'), { clipboardData })).toBe(true);
  expect(document.querySelector('dialog')).toBeNull();
});

test('a URL typed in the search box pins the record that already holds it', async () => {
  const { user, read } = await renderApp(FORM_PATH, [[PLAN_KEY, PLAN_URL]]);
  await clickText(user, 'Add evidence');
  await user.keyboard(`${PLAN_URL}{Enter}`);
  await waitUntilPinned(PLAN_KEY);
  expect((await read(PLAN_KEY))?.revision).toBe(1);
});

test('a URL whose record was revised to other content gets a new record', async () => {
  const { user } = await renderApp(FORM_PATH, [[PLAN_KEY, 'Other content']]);
  await clickText(user, 'URL');
  await user.keyboard(`${PLAN_URL}{Enter}`);
  await acknowledge(user);
  await waitUntilPinned(`${PLAN_KEY}-2`);
});

test.each([
  ['https://ada:secret@example.com/', /user name or password/],
  ['https://example.com/?access_token=abc', /credential \(access_token\)/],
  ['javascript:alert(1)', /starts with https/],
])('the URL %s is refused', async (url, expectedMessage) => {
  const { user } = await renderApp(FORM_PATH);
  await clickText(user, 'URL');
  const form = await screen.findByLabelText('New URL');
  await user.type(within(form).getByLabelText('URL'), `${url}{Enter}`);
  await within(form).findByText(expectedMessage);
});
