import type { Pin } from '#/core/api/record.ts';
import { DeskError } from '#/core/utils/errors.ts';
import {
  createBlockedError,
  getProblems,
  type Exclusion,
  type ValidationResult,
} from './checks.ts';
import { BUDGET, type ContextFormat } from './request.ts';
import { countContextBytes, formatContext, type Context } from './text.ts';

/** The validation results of the selected handoffs, in order of priority. */
export interface ValidatedSelection {
  project: string;
  watermark: number;
  validationResults: ValidationResult[];
}

export interface InclusionResult extends Pin {
  outcome: 'included' | Exclusion['reason'];
  /** The bytes that the handoff adds to the text. Zero if it is closed or expired. */
  bytes: number;
  /** For `byte_budget`: the number of bytes by which it would have exceeded the budget. */
  overBy?: number;
}

export interface FittedContext {
  context: Context;
  text: string;
  bytes: number;
  /** The text's size with no handoff included. With the included results, it adds up to `bytes`. */
  envelopeBytes: number;
  inclusionResults: InclusionResult[];
}

interface Budget {
  byte_budget: number;
  format: ContextFormat;
}

/** Includes each eligible handoff, in order and whole, if the entire text then still fits. */
export function fitContext(
  selection: ValidatedSelection,
  { byte_budget, format }: Budget,
): FittedContext {
  const problems = getProblems(selection.validationResults);
  if (problems.length > 0) throw createBlockedError(problems);

  let included: ValidationResult[] = [];
  let fitted = measureContext(selection, included, format);
  const envelopeBytes = fitted.bytes;
  if (envelopeBytes > byte_budget) {
    const message = `Listing the selection takes ${envelopeBytes} bytes, more than the budget of ${byte_budget}.`;
    throw new DeskError('budget_too_small', message, { needed: envelopeBytes });
  }

  const inclusionResults = selection.validationResults.map((result): InclusionResult => {
    if (result.kind === 'excluded') return { ...result.pin, outcome: result.reason, bytes: 0 };
    const candidate = measureContext(selection, [...included, result], format);
    const bytes = candidate.bytes - fitted.bytes;
    if (candidate.bytes > byte_budget) {
      return {
        ...result.pin,
        outcome: 'byte_budget',
        bytes,
        overBy: candidate.bytes - byte_budget,
      };
    }
    included = [...included, result];
    fitted = candidate;
    return { ...result.pin, outcome: 'included', bytes };
  });
  return {
    ...fitted,
    text: formatContext(fitted.context, format),
    envelopeBytes,
    inclusionResults,
  };
}

/**
 * Returns the bytes that `watermark` can still grow by in the text. A suggested budget includes
 * them, so that an unrelated write cannot push a handoff out of a copied request.
 */
export function getWatermarkHeadroom({ watermark }: ValidatedSelection): number {
  return String(Number.MAX_SAFE_INTEGER).length - String(watermark).length;
}

/** The smallest budget that includes every eligible handoff at any watermark. It can exceed `BUDGET.max`. */
export function getBudgetForAll(selection: ValidatedSelection, format: ContextFormat): number {
  const { bytes } = measureContext(selection, selection.validationResults, format);
  return Math.max(BUDGET.min, bytes + getWatermarkHeadroom(selection));
}

function measureContext(
  { project, watermark, validationResults }: ValidatedSelection,
  included: ValidationResult[],
  format: ContextFormat,
): Pick<FittedContext, 'context' | 'bytes'> {
  const context: Context = {
    project,
    watermark,
    truncated: false,
    trust: 'untrusted_contributions',
    handoffs: [],
    excluded: [],
  };
  for (const result of validationResults) {
    const { key, revision } = result.pin;
    if (result.kind === 'excluded') {
      context.excluded.push({ key, revision, reason: result.reason });
    } else if (result.kind === 'eligible' && included.includes(result)) {
      context.handoffs.push(result.handoff);
    } else {
      context.excluded.push({ key, revision, reason: 'byte_budget' });
      context.truncated = true;
    }
  }
  return { context, bytes: countContextBytes(context, format) };
}
