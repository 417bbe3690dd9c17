import { commandSchema } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import type { WriteResult } from '#/core/api/write.ts';
import { handoffInputSchema } from '#/core/handoffs/handoff-input.ts';
import { saveHandoff } from '#/core/handoffs/save-handoff.ts';
import { saveRecord } from '#/core/writes/save-record.ts';
import { toReceipt } from '#/node/receipt.ts';
import { createErrorResult, createJsonResult, WRITE_ANNOTATIONS, type Tool } from './tool.ts';

function createWriteHandler(
  save: (workspace: Workspace, input: unknown) => Promise<WriteResult>,
): Pick<Tool, 'annotations' | 'run'> {
  return {
    annotations: WRITE_ANNOTATIONS,
    async run(input, session) {
      const result = await save((await session.connect()).workspace, input);
      if (result.outcome === 'saved') return createJsonResult(toReceipt(result));
      return createErrorResult(result.error, result.outcome);
    },
  };
}

export const writeRecordTool: Tool = {
  name: 'rsi_write_record',
  description:
    'Write a source record (a requirement, decision or result; any JSON up to 1 MiB) that handoffs can pin as evidence. ' +
    'expected_revision is 0 to create, otherwise the current revision. Use a new request_id for each change, ' +
    'and the same one only to retry. Unchanged content writes nothing: pin the revision in the result. History cannot be erased: never write credentials.',
  input: commandSchema,
  ...createWriteHandler(saveRecord),
};

export const saveHandoffTool: Tool = {
  name: 'rsi_save_project_handoff',
  description:
    'Save the handoff handoff:<project>:<id>: what was done, why, what comes next and who should look. ' +
    "ready_for_review puts it in review_owner's inbox; nothing here approves it. evidence pins current revisions of " +
    'existing records. expires_at is at most 90 days ahead. A correction is a new handoff with status corrected that pins ' +
    "the original in corrects. Leaving proposed or blocked removes the reviewer's note from next_step. " +
    'expected_revision and request_id work as in rsi_write_record. Give scope_confirmation only ' +
    'if your operator has accepted that everyone in the workspace reads every project.',
  input: handoffInputSchema,
  ...createWriteHandler(saveHandoff),
};
