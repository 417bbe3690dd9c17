import { expect, it } from 'vitest';
import type { HashFiles } from '#/core/manifests/check.ts';
import { locateFiles } from '#/core/manifests/directory.ts';
import { readPickedFiles, type SelectedFile } from './file-selection.ts';
import { resolveRoot } from './resolve-root.ts';

type Contents = Record<string, string>;

/** Uses each file's text as its hash. */
const readContents: HashFiles<SelectedFile> = async (files) =>
  new Map(
    await Array.fromAsync(
      files,
      async ([path, open]) => [path, await (await open()).text()] as const,
    ),
  );

async function resolveContents(manifestFiles: Contents, selected: Contents): Promise<Contents> {
  const files = Object.entries(selected).map(([path, text]) =>
    Object.assign(new File([text], path), { webkitRelativePath: path }),
  );
  const root = await resolveRoot(readPickedFiles(files)!, manifestFiles, readContents);
  return Object.fromEntries(
    await readContents(await locateFiles(root, Object.keys(manifestFiles))),
  );
}

const NESTED = { 'pkg/docs/a.md': 'a' };
const READMES = { 'README.md': 'root', 'docs/README.md': 'docs', 'index.md': 'index' };

it.each<[string, Contents, Contents]>([
  ['the root', { 'work/pkg/docs/a.md': 'a' }, NESTED],
  ['a subdirectory', { 'pkg/docs/a.md': 'a' }, NESTED],
  ['a nested subdirectory', { 'docs/a.md': 'changed' }, { 'pkg/docs/a.md': 'changed' }],
  ['a root named like its subdirectory', { 'pkg/pkg/docs/a.md': 'a' }, NESTED],
  ['an individual file', { 'a.md': 'a' }, NESTED],
  ['nothing from another subdirectory', { 'work/other/a.md': 'a' }, {}],
])('resolves %s', async (_, selected, expected) => {
  expect(await resolveContents(NESTED, selected)).toEqual(expected);
});

it('resolves an incomplete root that is named like its subdirectory', async () => {
  expect(await resolveContents(READMES, { 'docs/README.md': 'root' })).toEqual({
    'README.md': 'root',
  });
});

it.each<[string, Contents]>([
  ['a subdirectory with its own README.md', { 'docs/README.md': 'docs' }],
  ['a subdirectory with a changed README.md', { 'docs/README.md': 'changed' }],
  ['a subdirectory with two root names', { 'docs/README.md': 'docs', 'docs/index.md': 'other' }],
  ['a file whose name matches two paths', { 'README.md': 'docs' }],
])('requests the root directory for %s', async (_, selected) => {
  await expect(resolveContents(READMES, selected)).rejects.toThrow('Choose the directory');
});
