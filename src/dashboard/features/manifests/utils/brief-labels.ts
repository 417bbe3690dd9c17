import type { BriefPart } from '#/core/manifests/manifest.ts';

export const BRIEF_LABELS: Record<BriefPart, string> = {
  goal: 'Goal',
  completion_criteria: 'Completion criteria',
  observed_results: 'Observed results',
  unverified_scope: 'Unverified scope',
  canonical_sources: 'Canonical sources',
  next_action: 'Next action',
};
