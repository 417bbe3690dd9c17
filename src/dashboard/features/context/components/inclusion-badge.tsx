import type { ReactNode } from 'react';
import type { InclusionResult } from '#/core/context/budget.ts';
import type { Problem, ValidationResult } from '#/core/context/checks.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { Badge } from '#/dashboard/components/ui/badge.tsx';

const PROBLEM_LABELS: Record<Problem['code'], string> = {
  wrong_project: 'Not of this project',
  handoff_missing: 'Missing',
  handoff_changed: 'Changed',
  handoff_malformed: 'Malformed',
  credential_detected: 'Holds a credential',
  source_missing: 'Evidence missing',
  source_changed: 'Evidence changed',
};

/** A handoff has an inclusion result only when the whole selection is valid. */
export function InclusionBadge({
  validationResult,
  inclusionResult,
}: {
  validationResult?: ValidationResult;
  inclusionResult?: InclusionResult;
}): ReactNode {
  if (!validationResult) return <Badge>Not checked yet</Badge>;
  if (validationResult.kind === 'excluded')
    return <Badge>Left out: {validationResult.reason}</Badge>;
  if (validationResult.kind === 'blocked') {
    const [first, ...others] = validationResult.problems;
    const label =
      first && others.length === 0
        ? PROBLEM_LABELS[first.code]
        : pluralize(validationResult.problems.length, 'problem');
    return <Badge tone="danger">{label}</Badge>;
  }
  if (!inclusionResult) return <Badge>No problem</Badge>;
  if (inclusionResult.overBy)
    return <Badge tone="warn">Over budget by {pluralize(inclusionResult.overBy, 'byte')}</Badge>;
  return <Badge tone="accent">Included</Badge>;
}
