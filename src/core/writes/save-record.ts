import { generateRequestId } from '#/core/api/ids.ts';
import type { Pin } from '#/core/api/record.ts';
import { commandSchema, LIMITS, type Command } from '#/core/api/wire.ts';
import { assertCanWrite, type Workspace } from '#/core/api/workspace.ts';
import {
  sendCommand,
  toUnchangedResult,
  toUnsentResult,
  type WriteResult,
} from '#/core/api/write.ts';
import { checkFinite, checkNoCredentials } from '#/core/handoffs/save-checks.ts';
import { readCurrentEvent } from '#/core/records/read-records.ts';
import { getUtf8Length } from '#/core/utils/bytes.ts';
import { createFieldError, parseInput } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import type { WriteStep } from './write-step.ts';

/** The command that writes any record, or a DeskError that says why there is none. */
function prepareRecord(workspace: Workspace, input: unknown): Command {
  assertCanWrite(workspace);
  const command = parseInput(commandSchema, input);
  const bytes = getUtf8Length(JSON.stringify(command.value));
  if (bytes > LIMITS.valueBytes) {
    const message = `Takes ${bytes} bytes as JSON, and the limit is ${LIMITS.valueBytes} (1 MiB).`;
    throw createFieldError('too_large', [{ field: 'value', message }]);
  }
  checkFinite(command.value);
  checkNoCredentials(command);
  return command;
}

/** Returns the outbox step that replaces `base` with `value`. Throws if `value` is invalid. */
export function createRecordStep(
  workspace: Workspace,
  { key, revision }: Pin,
  value: unknown,
): Omit<WriteStep, 'requestId'> {
  prepareRecord(workspace, {
    key,
    value,
    expected_revision: revision,
    request_id: generateRequestId(),
  });
  return { key, revision, action: { kind: 'save_record', value } };
}

/** Writes any record, unless it has that content already: a new revision would make pins stale. */
export async function saveRecord(workspace: Workspace, input: unknown): Promise<WriteResult> {
  try {
    const command = prepareRecord(workspace, input);
    const { key, value, expected_revision } = command;
    const current = expected_revision > 0 ? await readCurrentEvent(workspace, key) : undefined;
    if (
      current?.record.revision === expected_revision &&
      isJsonEqual(current.record.value, value)
    ) {
      return toUnchangedResult(current);
    }
    return await sendCommand(workspace.call, command);
  } catch (error) {
    return toUnsentResult(error);
  }
}
