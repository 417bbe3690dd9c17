import type { Pin } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { readHistory } from '#/core/records/read-records.ts';
import { parseHandoff } from './handoff.ts';
import { findNotes, removeNotes } from './review-note.ts';

const MAX_REVISIONS_SEARCHED = 200;

/**
 * Returns `next_step` without the review notes that the handoff received up to `pin.revision`.
 * The result depends only on immutable history, so a retry produces the identical request.
 */
export async function removeReviewNotes(
  workspace: Workspace,
  pin: Pin,
  next_step: string,
): Promise<string> {
  if (pin.revision < 2) return next_step;
  const events = await readHistory(workspace, pin, MAX_REVISIONS_SEARCHED);
  const revisions = events.flatMap(({ record }) => parseHandoff(record) ?? []).reverse();
  return removeNotes(next_step, findNotes(revisions));
}
