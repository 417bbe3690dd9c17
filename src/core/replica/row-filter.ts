import type { Status } from '#/core/handoffs/handoff.ts';
import { normalizeLabel } from '#/core/handoffs/labels.ts';
import { needsAttention, type AttentionFlag } from './attention.ts';
import type { Row } from './row.ts';
import { IndexedText } from './search/indexed-text.ts';

/** A row must match every field that is set, and any one element of an array field. */
export interface RowFilter {
  project?: string;
  status?: readonly Status[];
  owner?: readonly string[];
  /** Who created the handoff, by the journal. */
  author?: string;
  attention?: AttentionFlag | 'any';
  q?: string;
}

export function isFiltered({ project, status, owner, author, attention, q }: RowFilter): boolean {
  return [project, status?.length, owner?.length, author, attention, q].some(Boolean);
}

export function compileFilter(filter: RowFilter): (row: Row) => boolean {
  const { project, status = [], owner = [], author, attention, q = '' } = filter;
  const isOwner = createLabelMatcher(owner);
  const matchesText = IndexedText.createMatcher(q);
  return (row) =>
    (!project || row.project === project) &&
    (status.length === 0 || (!!row.handoff && status.includes(row.handoff.status))) &&
    (owner.length === 0 || (!!row.handoff && isOwner(row.handoff.review_owner))) &&
    (!author || row.created_by === author) &&
    (!attention ||
      (attention === 'any' ? needsAttention(row) : row.attention.includes(attention))) &&
    matchesText(row.text);
}

/** Matches labels after normalization. Results are cached, because many rows share a label. */
export function createLabelMatcher(labels: readonly string[]): (label: string) => boolean {
  const normalizedLabels = new Set(labels.map(normalizeLabel));
  const cache = new Map<string, boolean>();
  return (label) => {
    let isMatch = cache.get(label);
    if (isMatch === undefined)
      cache.set(label, (isMatch = normalizedLabels.has(normalizeLabel(label))));
    return isMatch;
  };
}
