import type { Workspace } from '#/core/api/workspace.ts';
import { getPinnedKeys } from '#/core/handoffs/backlinks.ts';
import { readOpenCorrections } from '#/core/handoffs/read-corrections.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { parseInput } from '#/core/utils/errors.ts';
import { fitContext, type FittedContext, type ValidatedSelection } from './budget.ts';
import { addCorrections, validateHandoff, validateSources } from './checks.ts';
import { contextRequestSchema, type ContextRequest } from './request.ts';

/** Reads and validates the selected handoffs. Of their sources and corrections it keeps only pins. */
export async function readSelection(
  workspace: Workspace,
  { project, records: pins }: Pick<ContextRequest, 'project' | 'records'>,
  now?: number,
): Promise<ValidatedSelection> {
  const { records, watermark } = await workspace.call('batch', {
    keys: pins.map(({ key }) => key),
  });
  // The clock is read after the response: replaying a long journal can outlast an expiry.
  const validationContext = { project, now: now ?? Date.now() };
  const results = pins.map((pin) => {
    const record = records.find(({ key }) => key === pin.key);
    return validateHandoff(pin, record, validationContext);
  });
  const sources = results.flatMap((result) =>
    result.kind === 'eligible' ? getPinnedKeys(result.handoff) : [],
  );
  const eligibleRecords = records.filter(({ key }) =>
    results.some((result) => result.kind === 'eligible' && result.pin.key === key),
  );
  const [revisions, corrections] = await Promise.all([
    readRecords(workspace, sources, { values: false }),
    readOpenCorrections(workspace, eligibleRecords, { project, watermark }),
  ]);
  return {
    project,
    watermark,
    validationResults: results.map((result) =>
      addCorrections(validateSources(result, revisions), corrections),
    ),
  };
}

/** Returns the context for an agent. The preview, the CLI and MCP all output its `text`. */
export async function assembleContext(
  workspace: Workspace,
  input: unknown,
  now?: number,
): Promise<FittedContext> {
  const request = parseInput(contextRequestSchema, input);
  return fitContext(await readSelection(workspace, request, now), request);
}
