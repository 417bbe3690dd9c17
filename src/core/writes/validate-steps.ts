import type { WorkspaceRecord } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { isTransient } from '#/core/api/write.ts';
import { getPinnedKeys } from '#/core/handoffs/backlinks.ts';
import { wholeHandoffSchema } from '#/core/handoffs/handoff-input.ts';
import { parseHandoff } from '#/core/handoffs/handoff.ts';
import { validateHandoffSave } from '#/core/handoffs/save-handoff.ts';
import { validateTriageAction } from '#/core/handoffs/triage-actions.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { parseInput, toDeskError } from '#/core/utils/errors.ts';
import { toRefusedResult, type WriteStep } from './write-step.ts';

/**
 * Returns `steps` with a refusal on each one that breaks a rule now. `records` contains their
 * current revisions. Throws if the server could not be read, so that the caller can retry.
 */
export async function validateSteps(
  workspace: Workspace,
  steps: readonly WriteStep[],
  records: ReadonlyMap<string, WorkspaceRecord>,
): Promise<WriteStep[]> {
  const pinnedKeys = steps.flatMap((step) => getKeysToCheck(step, records.get(step.key)));
  const revisions = await readRecords(workspace, pinnedKeys, { values: false });
  const context = { actor: workspace.principal.actor, now: Date.now(), revisions };

  async function validateStep({ action }: WriteStep, record?: WorkspaceRecord): Promise<void> {
    switch (action.kind) {
      case 'cascade':
      case 'undo':
      case 'save_record':
        return;
      case 'save_handoff': {
        const fields = parseInput(wholeHandoffSchema, action.value);
        return validateHandoffSave(workspace, fields, record, context.now);
      }
      default: {
        const handoff = record && parseHandoff(record);
        if (handoff) validateTriageAction(action, handoff, context);
      }
    }
  }

  return Promise.all(
    steps.map(async (step) => {
      const record = records.get(step.key);
      // A revision mismatch is resolved when sending, because it can be this step's own write.
      if (step.result || (record?.revision ?? 0) !== step.revision) return step;
      try {
        await validateStep(step, record);
        return step;
      } catch (error) {
        if (isTransient(toDeskError(error))) throw error;
        return { ...step, result: toRefusedResult(error) };
      }
    }),
  );
}

function getKeysToCheck({ action }: WriteStep, record?: WorkspaceRecord): string[] {
  if (action.kind === 'repin') return action.pins.map(({ key }) => key);
  const handoff = action.kind === 'mark_ready' && record && parseHandoff(record);
  return handoff ? getPinnedKeys(handoff) : [];
}
