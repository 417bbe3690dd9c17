import pLimit from 'p-limit';
import { formatPin, type Pin, type WorkspaceRecord } from '#/core/api/record.ts';
import type { JournalEvent } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { getHandoffPins, parseHandoff } from '#/core/handoffs/handoff.ts';
import { readRecords } from '#/core/records/read-records.ts';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import { sendStep } from './send-step.ts';
import { validateSteps } from './validate-steps.ts';
import type { StepResult, WriteStep } from './write-step.ts';

// A browser allows six connections per origin, and live updates use one of them.
const MAX_CONCURRENT_WRITES = 4;

/** Writes to distinct records. Each step succeeds or fails on its own. */
export interface WriteBatch {
  steps: WriteStep[];
  /** Whether a pin from one step's handoff to another's follows it to its new revision. */
  cascadesPins: boolean;
  /**
   * Set before the first request is sent. A retry skips validation: refusing a request that may
   * still commit would report a saved write as unsaved.
   */
  isValidated: boolean;
}

interface AttemptOptions {
  /** Called before anything is sent, to persist `steps`. Returning false cancels the attempt. */
  onValidated?: (steps: WriteStep[]) => boolean;
  /** Called whenever a step gets its result. */
  onProgress?: (steps: WriteStep[]) => void;
  onEvent?: (event: JournalEvent) => void;
  /** Checked before each step is sent. */
  shouldStop?: () => boolean;
}

export interface BatchAttempt {
  steps: WriteStep[];
  /** Why some steps are still pending. */
  error?: DeskError;
}

/**
 * Makes one attempt to give every pending step a result, and never throws. It is idempotent: a step
 * whose request id is already in the journal is reported as saved and is not sent again.
 */
export async function attemptBatch(
  workspace: Workspace,
  batch: WriteBatch,
  options: AttemptOptions = {},
): Promise<BatchAttempt> {
  let { steps } = batch;
  try {
    const keys = steps.flatMap(({ key, result }) => (result ? [] : key));
    const records = await readRecords(workspace, keys, { values: true });
    if (!batch.isValidated) {
      steps = await validateSteps(workspace, steps, records);
      if (options.onValidated?.(steps) === false) return { steps: batch.steps };
    }
    return await sendSteps(workspace, { ...batch, steps }, records, options);
  } catch (error) {
    return { steps, error: toDeskError(error) };
  }
}

async function sendSteps(
  workspace: Workspace,
  batch: WriteBatch,
  records: ReadonlyMap<string, WorkspaceRecord>,
  { onProgress, onEvent, shouldStop }: AttemptOptions,
): Promise<BatchAttempt> {
  const attempt: BatchAttempt = { steps: batch.steps };
  const limit = pLimit(MAX_CONCURRENT_WRITES);
  const unscheduled = new Map(batch.steps.map((step, index) => [formatPin(step), index]));
  const scheduled = new Map<string, Promise<StepResult | undefined>>();

  async function runStep(index: number, dependencies: Pin[]): Promise<StepResult | undefined> {
    const step = batch.steps[index] as WriteStep;
    if (step.result) return step.result;
    const results = await Promise.all(dependencies.map((pin) => scheduled.get(formatPin(pin))));
    const cascadedPins = dependencies.flatMap(({ key }, position) => {
      const result = results[position];
      return result?.outcome === 'saved' ? { key, revision: result.revision } : [];
    });
    return limit(async () => {
      // After one transient error, the remaining steps would each wait for the same timeout.
      if (attempt.error || shouldStop?.()) return undefined;
      try {
        const options = { record: records.get(step.key), cascadedPins, onEvent };
        const result = await sendStep(workspace, step, { ...options, isRetry: batch.isValidated });
        attempt.steps = attempt.steps.with(index, { ...step, result });
        onProgress?.(attempt.steps);
        return result;
      } catch (error) {
        attempt.error ??= toDeskError(error);
        return undefined;
      }
    });
  }

  // A step runs after the steps whose handoffs it pins. Deleting it first breaks pin cycles.
  function scheduleStep(pin: Pin): void {
    const index = unscheduled.get(formatPin(pin));
    if (index === undefined) return;
    unscheduled.delete(formatPin(pin));
    const step = batch.steps[index] as WriteStep;
    const dependencies = batch.cascadesPins ? getPins(step, records.get(step.key)) : [];
    dependencies.forEach(scheduleStep);
    scheduled.set(formatPin(pin), runStep(index, dependencies));
  }

  batch.steps.forEach(scheduleStep);
  await Promise.all(scheduled.values());
  return attempt;
}

/** Returns the pins that the step's handoff has now, and those that its action sets. */
function getPins({ action }: WriteStep, record?: WorkspaceRecord): Pin[] {
  const handoff = record && parseHandoff(record);
  return [
    ...(action.kind === 'repin' ? action.pins : []),
    ...(handoff ? getHandoffPins(handoff) : []),
  ];
}
