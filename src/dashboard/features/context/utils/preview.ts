import {
  fitContext,
  getBudgetForAll,
  getWatermarkHeadroom,
  type FittedContext,
  type ValidatedSelection,
} from '#/core/context/budget.ts';
import { getProblems, type Problem } from '#/core/context/checks.ts';
import type { ContextRequest } from '#/core/context/request.ts';
import { DeskError } from '#/core/utils/errors.ts';

/** A context request without `scope_confirmation`, which only the user may supply. */
export type PreviewRequest = Omit<ContextRequest, 'scope_confirmation'>;

export type Preview =
  | { status: 'checking' }
  | { status: 'blocked'; problems: Problem[] }
  | { status: 'too_small'; minimumBudget: number; budgetForAll: number }
  | { status: 'fitted'; fitted: FittedContext; budgetForAll: number };

/** Computes the response that an agent would receive for `request`. */
export function computePreview(
  validated: ValidatedSelection | undefined,
  request: PreviewRequest,
): Preview {
  if (!validated) return { status: 'checking' };
  const problems = getProblems(validated.validationResults);
  if (problems.length > 0) return { status: 'blocked', problems };

  const forAll = { budgetForAll: getBudgetForAll(validated, request.format) };
  try {
    return { status: 'fitted', fitted: fitContext(validated, request), ...forAll };
  } catch (error) {
    if (!(error instanceof DeskError) || error.code !== 'budget_too_small') throw error;
    const minimumBudget = Number(error.details.needed) + getWatermarkHeadroom(validated);
    return { status: 'too_small', minimumBudget, ...forAll };
  }
}
