import { z } from 'zod';
import { formatPin } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { readSelection } from '#/core/context/assemble-context.ts';
import { fitContext, type FittedContext } from '#/core/context/budget.ts';
import { createBlockedError, getProblems, type ValidationResult } from '#/core/context/checks.ts';
import { contextRequestSchema } from '#/core/context/request.ts';
import { readSnapshots } from '#/core/snapshots/read-snapshots.ts';
import { abbreviateCommit, type SnapshotRepository } from '#/core/snapshots/snapshot.ts';
import { DeskError, parseInput } from '#/core/utils/errors.ts';
import { findChangedPaths } from './check-snapshots.ts';
import {
  findRepositoryRoot,
  isSameRepository,
  openRepository,
  type Repository,
} from './repository.ts';

/** Watched lines of the snapshot `source`, which the handoff `key` pins, differ in this checkout. */
interface FileProblem extends Pick<SnapshotRepository, 'branch' | 'commit'> {
  key: string;
  code: 'file_changed';
  source: string;
  path: string;
}

export const checkedContextRequestSchema = contextRequestSchema.extend({
  check_files: z
    .boolean()
    .default(true)
    .describe('Set to false only if you edited the files yourself'),
});

/**
 * Assembles a context like `assembleContext`. If `directory` is in a checkout of a pinned
 * snapshot's repository, a changed passage blocks the context. The check writes nothing.
 */
export async function assembleCheckedContext(
  workspace: Workspace,
  input: unknown,
  directory: string,
): Promise<FittedContext> {
  const { check_files, ...request } = parseInput(checkedContextRequestSchema, input);
  const selection = await readSelection(workspace, request);
  const results = selection.validationResults;
  const fileProblems = check_files ? await findFileProblems(workspace, results, directory) : [];
  if (fileProblems.length === 0) return fitContext(selection, request);

  const problems = getProblems(results);
  const sentences = [
    createBlockedError(problems).message.trim(),
    ...fileProblems.map(describeFileProblem),
  ];
  throw new DeskError('context_blocked', sentences.join(' '), {
    problems: [...problems, ...fileProblems],
  });
}

function describeFileProblem({ key, source, path, branch, commit }: FileProblem): string {
  const origin = `${abbreviateCommit(commit)}${branch ? ` on ${branch}` : ''}`;
  return `In ${key}, the watched lines of ${path} differ from ${source}, recorded at ${origin}.`;
}

async function findFileProblems(
  workspace: Workspace,
  results: readonly ValidationResult[],
  directory: string,
): Promise<FileProblem[]> {
  const root = findRepositoryRoot(directory);
  if (!root) return [];
  const handoffs = results.flatMap((result) => (result.kind === 'eligible' ? result.handoff : []));
  const pins = handoffs.flatMap(({ evidence }) => evidence);
  const stored = await readSnapshots(
    workspace,
    pins.map(({ key }) => key),
  );
  // A sync can revise a snapshot between the two reads, and the new revision would match the files.
  const pinned = new Set(pins.map(formatPin));
  const revised = stored.find((entry) => !pinned.has(formatPin(entry)));
  if (revised)
    throw new DeskError(
      'context_blocked',
      `The context is blocked. ${revised.key} has just changed.`,
      { problems: [] },
    );

  const problems: FileProblem[] = [];
  let opening: Promise<Repository | undefined> | undefined;
  for (const { key: source, snapshot } of stored) {
    if (!snapshot.repository) continue;
    const paths = await findChangedPaths(root, snapshot);
    if (paths.length === 0) continue;
    // Identifying the repository takes several git processes, and matters only if a file differs.
    const repository = await (opening ??= openRepository(root));
    if (!repository || !isSameRepository(repository, snapshot.repository)) continue;
    const { branch, commit } = snapshot.repository;
    for (const { key, evidence } of handoffs) {
      if (!evidence.some((pin) => pin.key === source)) continue;
      for (const path of paths)
        problems.push({ key, code: 'file_changed', source, path, branch, commit });
    }
  }
  return problems;
}
