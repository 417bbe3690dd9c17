import { fstatSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import {
  createManifest,
  verifyManifest,
  type ManifestProblem,
  type Verification,
} from '#/core/manifests/check.ts';
import type { UncoveredPaths } from '#/core/manifests/coverage.ts';
import type { FileSet, Skipped } from '#/core/manifests/directory.ts';
import {
  MANIFEST_LIMITS,
  parseManifestJson,
  readManifest,
  type Manifest,
} from '#/core/manifests/manifest.ts';
import { selectFiles } from '#/core/manifests/select-files.ts';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { openDirectory } from '#/node/disk-directory.ts';
import { createFileError, readTextFile } from '#/node/files.ts';
import { createFileHasher } from '#/node/hash-files.ts';
import { refuseVerification } from '#/node/refuse-verification.ts';
import { printNote, printResult, setExitStatus } from './output.ts';
import { showProgress } from './progress.ts';
import { formatTable, toSingleLine } from './terminal-text.ts';

const hashFiles = createFileHasher((done, total) => showProgress('Hashing files', done, total));

interface CreateOptions {
  revision: string;
  items?: string;
  brief?: string;
  out?: string;
}

export async function runManifestCreate(
  dir: string,
  { revision, items, brief, out }: CreateOptions,
): Promise<void> {
  const claims = {
    expected_revision: revision,
    items: items && (await readJson(items)),
    brief: brief && (await readJson(brief)),
  };
  const directory = openDirectory(dir, (message) =>
    printNote(
      toSingleLine(maskCredentials(`Reading the ignore files directly, because ${message}`)),
    ),
  );
  const { files, skipped } = await selectFiles(directory);
  skipped.push(...excludeOutputFile(files, out));
  for (const { path, reason } of skipped) printNote(toSingleLine(`Skipped ${path}: ${reason}`));

  const manifest = await createManifest(files, claims, hashFiles);
  const text = JSON.stringify(manifest, null, 2);
  if (!out) return printResult(manifest, text);
  await writeFile(out, `${text}\n`).catch((error: unknown) => {
    throw createFileError('write', out, error);
  });
  printResult(
    { out, files: files.size, skipped },
    `Wrote ${out}, with ${formatFileCount(manifest)}.`,
  );
}

/** A manifest that lists its own output file (`--out` or a redirect) could never be verified. */
function excludeOutputFile(files: FileSet<string>, out: string | undefined): Skipped[] {
  const options = { bigint: true, throwIfNoEntry: false } as const;
  const output = out ? statSync(out, options) : fstatSync(process.stdout.fd, options);
  if (!output?.isFile()) return [];
  const outputEntries = [...files].filter(([, file]) => {
    const stats = statSync(file, options);
    return stats?.ino === output.ino && stats.dev === output.dev;
  });
  for (const [path] of outputEntries) files.delete(path);
  return outputEntries.map(([path]) => ({ path, reason: 'The manifest is being written to it.' }));
}

export async function runManifestVerify(
  file: string,
  { dir, revision }: { dir: string; revision: string },
): Promise<void> {
  try {
    const manifest = readManifest(await readJson(file));
    const result = maskCredentials(
      await verifyManifest(manifest, revision, openDirectory(dir), hashFiles),
    );
    const lines = [
      formatVerification(manifest, result),
      ...formatUncoveredPaths(result.not_covered),
    ];
    printResult(result, lines.join('\n'));
    if (!result.verified) setExitStatus('failed');
  } catch (error) {
    refuseVerification(error);
  }
}

async function readJson(path: string): Promise<unknown> {
  const name = path === '-' ? 'Standard input' : path;
  return parseManifestJson(name, await readTextFile(path, MANIFEST_LIMITS.fileBytes));
}

function formatVerification(manifest: Manifest, result: Verification): string {
  if (!result.verified) {
    return `Does not match the manifest. Nothing was run.\n${formatTable(result.problems.map(toProblemRow))}`;
  }
  return [
    `Matches the manifest: revision ${manifest.expected_revision} and ${formatFileCount(manifest)}. Nothing was run.`,
    `Items: ${result.done} marked done, ${result.todo} to do.`,
    ...result.remaining.map((id) => `to do  ${id}`),
  ]
    .map(toSingleLine)
    .join('\n');
}

function formatUncoveredPaths(uncovered: UncoveredPaths | undefined): string[] {
  if (!uncovered) return [];
  const { count, paths } = uncovered;
  return [
    `Not covered, so not checked: ${pluralize(count, 'path')}.`,
    ...paths.map(({ path, reason }) => toSingleLine(`not covered  ${path}: ${reason}`)),
    ...(count > paths.length ? [`and ${formatCount(count - paths.length)} more`] : []),
  ];
}

function toProblemRow(problem: ManifestProblem): string[] {
  return problem.code === 'revision_changed'
    ? ['revision', `is ${problem.current}, and the manifest is for ${problem.expected}`]
    : [problem.code === 'file_missing' ? 'missing' : 'changed', problem.file];
}

function formatFileCount({ files }: Manifest): string {
  return pluralize(Object.keys(files).length, 'file');
}
