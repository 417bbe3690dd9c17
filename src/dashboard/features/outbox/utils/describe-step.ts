import { maskCredentials } from '#/core/credentials/credentials.ts';
import type { Replica } from '#/core/replica/replica.ts';
import type { WriteAction, WriteStep } from '#/core/writes/write-step.ts';

export const ACTION_LABELS: Record<WriteAction['kind'], { pending: string; saved: string }> = {
  continue: { pending: 'Continue', saved: 'Continued' },
  send_back: { pending: 'Send back', saved: 'Sent back' },
  block: { pending: 'Block', saved: 'Blocked' },
  close: { pending: 'Close', saved: 'Closed' },
  reassign: { pending: 'Reassign', saved: 'Reassigned' },
  extend: { pending: 'Extend', saved: 'Extended' },
  repin: { pending: 'Re-pin', saved: 'Re-pinned' },
  mark_ready: { pending: 'Mark ready', saved: 'Marked ready' },
  cascade: { pending: 'Carry pins', saved: 'Pins carried' },
  undo: { pending: 'Undo', saved: 'Undone' },
  save_record: { pending: 'Save', saved: 'Saved' },
  save_handoff: { pending: 'Save', saved: 'Saved' },
};

/** Returns a handoff's summary, or the key of any other record. */
export function getRecordTitle(replica: Replica, key: string): string {
  return replica.rows.get(key)?.handoff?.summary ?? maskCredentials(key);
}

/** Returns why `step` was refused or skipped, or an empty string. */
export function getFailureReason(replica: Replica, { key, revision, result }: WriteStep): string {
  if (!result || result.outcome === 'saved') return '';
  if (result.outcome === 'skipped') return result.reason;
  if (result.error.code !== 'revision_conflict' || revision === 0) return result.error.message;
  const head = replica.revisions.get(key);
  const actor = head?.revision === revision + 1 ? head.actor : 'Someone else';
  return `${actor} changed it first. Look at it again before you decide.`;
}

/** Explains what happens next to a pending write whose last attempt failed. */
export function getPendingReason(mayBeSaved: boolean, isStorageFull: boolean): string {
  const next = mayBeSaved
    ? 'It may have been saved. It is retried automatically, and cannot be saved twice.'
    : 'It is sent when the server responds.';
  return `${next} ${isStorageFull ? STORAGE_FULL_WARNING : 'You can reload or close this tab.'}`;
}

export const STORAGE_FULL_WARNING = 'Keep this tab open: the browser’s storage is full.';
