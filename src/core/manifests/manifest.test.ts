import { describe, expect, it } from 'vitest';
import { buildFakeCredential } from '#/testing/fake-credentials.ts';
import { parseManifestJson, readManifest } from './manifest.ts';

const HASH = 'ab'.repeat(32);
const done = { id: 'restore', status: 'done', evidence: ['report.md'] };
const base = {
  schema: 'handoff-manifest/1',
  expected_revision: 7,
  files: { 'report.md': HASH },
  items: [done],
};
const withFile = (path: string) => ({ ...base, files: { [path]: HASH }, items: [] });
const many = (count: number) => Array.from({ length: count }, (_, index) => `${index}.md`);

describe('file names', () => {
  it.each([
    'src/app.TSX',
    'Makefile',
    'docs/LICENSE',
    '.gitignore',
    'logs/app.log.1',
    'a.tar.gz',
    '報告/復元.md',
    'تقرير.pdf',
    '..notes.md',
    `${'é'.repeat(126)}.md`,
  ])('allows %s', (path) => {
    expect(readManifest(withFile(path)).files).toEqual({ [path]: HASH });
  });

  it.each([
    ['/etc/hosts.txt', 'relative'],
    ['C:/notes.md', 'relative'],
    ['c:notes.md', 'relative'],
    ['docs\\notes.md', 'use /'],
    ['../notes.md', '".."'],
    ['docs/../notes.md', '".."'],
    ['./notes.md', '".."'],
    ['docs//notes.md', 'empty'],
    ['', 'empty'],
    ['a\nb.md', 'control'],
    ['\ud800.md', 'Unicode'],
    [`${'é'.repeat(127)}.md`, '255 bytes'],
    ['setup.EXE', '.exe'],
    ['notes.md.exe', '.exe'],
    ['tls/server.pem', '.pem'],
    ['tls/server.key', '.key'],
    ['.env', 'secrets'],
    ['app/.env.json', 'secrets'],
    ['.ssh/id_rsa', 'secrets'],
    ['.npmrc', 'allow-list'],
    ['__proto__', 'allow-list'],
  ])('refuses %j', (path, cause) => {
    expect(() => readManifest(withFile(path))).toThrow(`files.${path}: `);
    expect(() => readManifest(withFile(path))).toThrow(cause);
  });
});

it('gives paths in NFC and hashes in lower case', () => {
  const [composed, decomposed] = ['caf\u00e9.md', 'cafe\u0301.md'];
  const files = { [decomposed]: HASH.toUpperCase() };
  const manifest = readManifest({
    ...base,
    files,
    items: [{ ...done, evidence: [composed, decomposed] }],
  });
  expect(manifest.files).toEqual({ [composed]: HASH });
  expect(() => readManifest({ ...base, files: { ...files, [composed]: HASH } })).toThrow(
    'named twice',
  );
});

it.each([
  [
    { items: [{ ...done, evidence: [] }] },
    'items.0.evidence: "restore" is done, so it needs evidence',
  ],
  [{ items: [{ ...done, evidence: ['other.md'] }] }, 'items.0.evidence: "other.md" is not among'],
  [{ items: [{ ...done, evidence: ['constructor'] }] }, '"constructor" is not among'],
  [{ items: [done, done] }, 'items.1.id: An earlier item'],
  [{ items: [{ ...done, status: 'approved' }] }, 'items.0.status: '],
  [{ files: { 'report.md': HASH.slice(1) } }, 'files.report.md: Give the SHA-256'],
  [{ files: {}, items: [] }, 'files: Name at least one file'],
  [{ files: [] }, 'files: Give an object'],
  [{ expected_revision: 1.5 }, 'expected_revision: '],
  [{ expected_revision: ' ' }, 'expected_revision: '],
  [{ schema: 'handoff-manifest/2' }, 'schema: '],
  [{ brief: { gaol: 'Restore' } }, 'gaol'],
  [{ run: 'make' }, '"run"'],
  [{ files: Object.fromEntries(many(5001).map((path) => [path, HASH])) }, 'at most 5,000 files'],
  [{ items: many(1001).map((id) => ({ ...done, id })) }, 'at most 1,000 items'],
])('names the path of issue %#', (change, message) => {
  expect(() => readManifest({ ...base, ...change })).toThrow(message);
});

it('refuses a credential anywhere, without repeating it', () => {
  const secret = buildFakeCredential();
  for (const change of [{ brief: { goal: secret } }, withFile(`${secret}.exe`), { [secret]: 1 }]) {
    expect(() => readManifest({ ...base, ...change })).toThrow(
      expect.objectContaining({
        code: 'credential_detected',
        message: expect.not.stringContaining(secret),
      }),
    );
  }
});

it.each([
  ['{\r\n  "a": 1,\r\n}', 'line 3, column 1. Remove the comma before it.'],
  ['{\n  "a": [1, 2,],\n  "b": 2\n}', 'line 2, column 14. Remove the comma before it.'],
  ['{\n  "a": “done”\n}', 'line 2, column 8.'],
  ['{"docs\\report.md": 1, "docs\\a.md": 2}', 'line 1, column 23. Write paths with /'],
  ['{\n  "a": "cut sho', 'line 2, column 8. It ends too early.'],
  ['{}\n{}', 'line 2, column 1.'],
  ['```json\n{}\n```', 'line 1, column 1. Remove the Markdown code fence.'],
  ['// Draft\n{}', 'line 1, column 1. JSON has no comments.'],
])('reports the position where %j stops being JSON', (text, position) => {
  expect(() => parseManifestJson('m.json', text)).toThrow(
    `m.json is not valid JSON at ${position}`,
  );
});
