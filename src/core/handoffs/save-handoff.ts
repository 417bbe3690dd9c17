import { isJsonObject, type WorkspaceRecord } from '#/core/api/record.ts';
import { assertCanWrite, type Workspace } from '#/core/api/workspace.ts';
import {
  retryCommand,
  sendCommand,
  toUnchangedResult,
  toUnsentResult,
  type WriteResult,
} from '#/core/api/write.ts';
import { readCurrentEvent, readOwnWrite, readRecords } from '#/core/records/read-records.ts';
import { createFieldError, parseInput } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { getPinnedKeys } from './backlinks.ts';
import { checkExpiry } from './expiry.ts';
import { handoffInputSchema, type HandoffFields } from './handoff-input.ts';
import { formatHandoffKey, parseHandoff } from './handoff.ts';
import { checkNoPinCycle } from './pin-cycles.ts';
import { removeReviewNotes } from './remove-review-notes.ts';
import { allowsNote } from './review-note.ts';
import { checkNoCredentials, checkPinsCurrent, createRevisionConflict } from './save-checks.ts';
import { isWithdrawal } from './triage-actions.ts';

type StoredRevision = Pick<WorkspaceRecord, 'key' | 'revision' | 'value'>;

/** Validates and writes a handoff for the CLI and MCP. Every error is returned as an outcome. */
export async function saveHandoff(
  workspace: Workspace,
  input: unknown,
  now = Date.now(),
): Promise<WriteResult> {
  try {
    assertCanWrite(workspace);
    const { expected_revision, request_id, scope_confirmation, contributed_by, ...fields } =
      parseInput(handoffInputSchema, input);
    checkNoCredentials({ ...fields, request_id });
    const key = formatHandoffKey(fields);
    const request = { key, expected_revision, request_id };

    const current = await readCurrentEvent(workspace, key);
    const currentRevision = current?.record.revision ?? 0;
    if (currentRevision !== expected_revision) {
      const ownWrite = await readOwnWrite(workspace, request);
      if (!ownWrite) throw createRevisionConflict(key, expected_revision, currentRevision);
      // This request id has committed. The service checks that the content is the same.
      const { event, base } = ownWrite;
      const value =
        parseHandoff(event.record)?.next_step === fields.next_step
          ? mergeHandoffValue(workspace, fields, base)
          : await buildHandoffValue(workspace, fields, base);
      return await retryCommand(workspace.call, { ...request, value });
    }

    await validateHandoffSave(workspace, fields, current?.record, now);
    const value = await buildHandoffValue(workspace, fields, current?.record);
    if (current && isSameHandoff({ ...current.record, actor: current.actor }, value)) {
      return toUnchangedResult(current);
    }
    return await sendCommand(workspace.call, { ...request, value });
  } catch (error) {
    return toUnsentResult(error);
  }
}

/** Throws if `fields` breaks a rule that depends on the clock or on other records. */
export async function validateHandoffSave(
  workspace: Workspace,
  fields: HandoffFields,
  base: StoredRevision | undefined,
  now: number,
): Promise<void> {
  const stored = base && parseHandoff(base);
  if (stored && isWithdrawal(stored, fields)) return;
  checkExpiry(fields.expires_at, now);

  const [revisions, originals] = await Promise.all([
    readRecords(workspace, getPinnedKeys(fields), { values: false }),
    readRecords(workspace, fields.corrects ? [fields.corrects.key] : [], { values: true }),
  ]);
  checkPinsCurrent(fields, revisions);
  const [original] = originals.values();
  if (original && !parseHandoff(original)) {
    const message = `${original.key} is not a well-formed handoff.`;
    throw createFieldError('invalid_request', [{ field: 'corrects', message }]);
  }
  await checkNoPinCycle(workspace, fields);
}

/** Returns the value to store when `fields` replaces `base`, without notes that no longer apply. */
export async function buildHandoffValue(
  workspace: Workspace,
  fields: HandoffFields,
  base: StoredRevision | undefined,
): Promise<object> {
  const status = base && parseHandoff(base)?.status;
  const isLeavingStatus = status && allowsNote(status) && status !== fields.status;
  // A correction starts as a copy of its original, including the note that asked for it.
  const noteSource = base ? isLeavingStatus && base : fields.corrects;
  if (!noteSource) return mergeHandoffValue(workspace, fields, base);

  const next_step = await removeReviewNotes(workspace, noteSource, fields.next_step);
  if (!next_step.trim() && fields.status !== 'closed') {
    const message = `Contains only the review note, which is removed when the status becomes ${fields.status}. Say what comes next.`;
    throw createFieldError('invalid_request', [{ field: 'next_step', message }]);
  }
  return mergeHandoffValue(
    workspace,
    { ...fields, next_step: next_step || fields.next_step },
    base,
  );
}

/** Returns `fields` with the current actor and the unknown fields that other clients stored. */
export function mergeHandoffValue(
  { principal }: Workspace,
  { corrects, ...fields }: HandoffFields,
  base: StoredRevision | undefined,
): object {
  const { corrects: baseCorrects, ...baseFields } = isJsonObject(base?.value) ? base.value : {};
  return {
    ...baseFields,
    ...fields,
    ...(corrects && { corrects }),
    contributed_by: principal.actor,
  };
}

/**
 * Whether `value` differs from `record` at most in who saves it. A record with a false
 * `contributed_by` is never the same, because saving it again repairs the attribution.
 */
export function isSameHandoff(
  record: Pick<WorkspaceRecord, 'actor' | 'value'>,
  value: object,
): boolean {
  return isJsonEqual(record.value, { ...value, contributed_by: record.actor });
}
