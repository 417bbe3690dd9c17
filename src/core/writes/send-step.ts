import type { Pin, WorkspaceRecord } from '#/core/api/record.ts';
import type { JournalEvent } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { isTransient, retryCommand, sendCommand } from '#/core/api/write.ts';
import type { HandoffFields } from '#/core/handoffs/handoff-input.ts';
import { parseHandoff, type Handoff } from '#/core/handoffs/handoff.ts';
import { removeReviewNotes } from '#/core/handoffs/remove-review-notes.ts';
import { allowsNote } from '#/core/handoffs/review-note.ts';
import { createRevisionConflict } from '#/core/handoffs/save-checks.ts';
import {
  buildHandoffValue,
  isSameHandoff,
  mergeHandoffValue,
} from '#/core/handoffs/save-handoff.ts';
import {
  computeChanges,
  computePinChanges,
  pickChangedFields,
  type HandoffChanges,
  type TriageAction,
} from '#/core/handoffs/triage-actions.ts';
import { readOwnWrite, readRevision } from '#/core/records/read-records.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { toRefusedResult, type StepResult, type WriteStep } from './write-step.ts';

interface SendOptions {
  /** The record's current revision, if it exists. */
  record: WorkspaceRecord | undefined;
  /** New revisions of pinned handoffs that earlier steps of the batch wrote. */
  cascadedPins: Pin[];
  /** Whether an earlier attempt may have sent this step. */
  isRetry: boolean;
  onEvent?: (event: JournalEvent) => void;
}

/** Writes one validated step. Throws if its outcome is not known yet and it must be retried. */
export async function sendStep(
  workspace: Workspace,
  step: WriteStep,
  { record, cascadedPins, isRetry, onEvent }: SendOptions,
): Promise<StepResult> {
  const request = { key: step.key, expected_revision: step.revision, request_id: step.requestId };
  const toSavedResult = (event: JournalEvent, base?: KeyedValue): StepResult => {
    onEvent?.(event);
    const previous = getPreviousFields(event.record, base);
    return { outcome: 'saved', revision: event.record.revision, previous };
  };

  const currentRevision = record?.revision ?? 0;
  if (currentRevision !== step.revision) {
    const ownWrite = await readOwnWrite(workspace, request);
    if (ownWrite) return toSavedResult(ownWrite.event, ownWrite.base);
    return toRefusedResult(createRevisionConflict(step.key, step.revision, currentRevision));
  }

  let value: unknown;
  try {
    value = await buildValue(workspace, step, record, cascadedPins);
  } catch (error) {
    if (isTransient(toDeskError(error))) throw error;
    return toRefusedResult(error);
  }
  const isUnchanged =
    record &&
    (step.action.kind === 'save_record'
      ? isJsonEqual(record.value, value)
      : isSameHandoff(record, value as object));
  if (isUnchanged) return { outcome: 'saved', revision: record.revision, previous: {} };

  const send = isRetry ? retryCommand : sendCommand;
  const result = await send(workspace.call, { ...request, value });
  if (result.outcome === 'saved') {
    return toSavedResult(result.event, record);
  }
  if (result.outcome === 'unknown' || isTransient(result.error)) throw result.error;
  return toRefusedResult(result.error);
}

async function buildValue(
  workspace: Workspace,
  { action }: WriteStep,
  record: WorkspaceRecord | undefined,
  cascadedPins: Pin[],
): Promise<unknown> {
  if (action.kind === 'save_record') return action.value;
  if (action.kind === 'save_handoff') {
    const build = action.keepsNotes ? mergeHandoffValue : buildHandoffValue;
    return build(workspace, action.value as HandoffFields, record);
  }

  const handoff = record && parseHandoff(record);
  if (!handoff) throw new DeskError('not_allowed', 'It is malformed. Edit it to repair it.');
  let changes: HandoffChanges = {};
  if (action.kind === 'undo') {
    changes = await readUndoChanges(workspace, record, handoff);
  } else if (action.kind !== 'cascade') {
    changes = await resolveTriageChanges(workspace, action, record, handoff);
  } else if (cascadedPins.length === 0) {
    throw new DeskError('not_allowed', 'The handoff it cites was not changed, so its pin stayed.');
  }
  return {
    ...(record.value as object),
    ...changes,
    ...computePinChanges({ ...handoff, ...changes }, cascadedPins),
    contributed_by: workspace.principal.actor,
  };
}

/** Like `computeChanges`, but first removes the notes of the status that the handoff leaves. */
async function resolveTriageChanges(
  workspace: Workspace,
  action: TriageAction,
  pin: Pin,
  handoff: Handoff,
): Promise<HandoffChanges> {
  const { actor } = workspace.principal;
  const changes = computeChanges(action, handoff, actor);
  const { status = handoff.status } = changes;
  if (status === handoff.status || !allowsNote(handoff.status)) return changes;
  // `next_step` is required, so a note is kept if nothing else is left.
  const next_step =
    (await removeReviewNotes(workspace, pin, handoff.next_step)) || handoff.next_step;
  return { next_step, ...computeChanges(action, { ...handoff, next_step }, actor) };
}

async function readUndoChanges(
  workspace: Workspace,
  { key, revision }: Pin,
  handoff: Handoff,
): Promise<HandoffChanges> {
  const event = await readRevision(workspace, { key, revision: revision - 1 });
  const previous = event && parseHandoff(event.record);
  if (!previous) throw new DeskError('not_allowed', `${key} has no earlier revision to restore.`);
  return pickChangedFields(handoff, previous);
}

type KeyedValue = Pick<WorkspaceRecord, 'key' | 'value'>;

function getPreviousFields(saved: KeyedValue, base?: KeyedValue): HandoffChanges {
  const [after, before] = [parseHandoff(saved), base && parseHandoff(base)];
  if (!after || !before) return {};
  const { status, review_owner, expires_at, evidence, corrects } = before;
  return pickChangedFields(after, { status, review_owner, expires_at, evidence, corrects });
}
