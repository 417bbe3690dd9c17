import { compareNewestFirst } from '#/core/api/record.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { isClosed, type Status } from '#/core/handoffs/handoff.ts';
import { isSameLabel } from '#/core/handoffs/labels.ts';
import type { StalePin } from '#/core/records/pins.ts';
import { getRowStalePins, type AttentionFlag } from '#/core/replica/attention.ts';
import type { Replica } from '#/core/replica/replica.ts';
import type { RowFilter } from '#/core/replica/row-filter.ts';
import { getRowHandoff, type Row } from '#/core/replica/row.ts';

/**
 * A row of `list` and `list_project_handoffs`. A malformed handoff has only the record's fields.
 */
export interface ListedHandoff {
  key: string;
  revision: number;
  status?: Status;
  summary?: string;
  next_step?: string;
  review_owner?: string;
  expires_at?: string;
  written_by: string;
  created_by: string;
  attention: readonly AttentionFlag[];
  stale_pins?: StalePin[];
  corrected_by?: string[];
}

/** Resolves the alias `me` in `filter.author` and `filter.owner` to `actor`. */
export function resolveMe(filter: RowFilter, actor: string): RowFilter {
  const author = filter.author === 'me' ? actor : filter.author;
  const owner = filter.owner?.some((label) => isSameLabel(label, 'me'))
    ? [...filter.owner, actor]
    : filter.owner;
  return { ...filter, author, owner };
}

export function toListedHandoff(row: Row, replica: Replica): ListedHandoff {
  const { revision } = row;
  const handoff = getRowHandoff(row);
  const stalePins = isClosed(handoff) ? [] : getRowStalePins(row, replica);
  const corrections = replica
    .getCorrections(row.key)
    .sort(compareNewestFirst)
    .map(({ key }) => maskCredentials(key));
  // The handoff's value is already masked, but a key or an actor name can also be a credential.
  const names = [row.key, row.actor, row.created_by] as const;
  const masked = maskCredentials(names);
  const [key, written_by, created_by] = masked;
  const attention =
    masked === names || row.containsCredential
      ? row.attention
      : [...row.attention, 'credential' as const];
  return {
    key,
    revision,
    status: handoff?.status,
    summary: handoff?.summary,
    next_step: handoff?.next_step,
    review_owner: handoff?.review_owner,
    expires_at: handoff?.expires_at,
    written_by,
    created_by,
    attention,
    stale_pins: stalePins.length > 0 ? stalePins : undefined,
    corrected_by: corrections.length > 0 ? corrections : undefined,
  };
}
