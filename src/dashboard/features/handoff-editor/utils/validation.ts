import { zodResolver } from '@hookform/resolvers/zod';
import type { Resolver } from 'react-hook-form';
import { z } from 'zod';
import { wholeHandoffSchema, type HandoffFields } from '#/core/handoffs/handoff-input.ts';
import { formatHandoffKey, parseHandoff } from '#/core/handoffs/handoff.ts';
import { resolveProjectName, suggestName } from '#/core/handoffs/names.ts';
import type { Replica } from '#/core/replica/replica.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { getCredentialError } from '#/dashboard/features/drafts/utils/credential-checks.ts';
import type { LiveReplica } from '#/dashboard/lib/replica/live-replica.ts';
import { parseContent, type FormTarget, type FormValues } from './form-values.ts';

export const DUPLICATE_ID_MESSAGE =
  'This project has a handoff with this id already. Choose another.';

export function suggestId(replica: Replica, project: string, summary: string): string {
  return suggestName(summary, 'handoff', (id) =>
    replica.rows.has(formatHandoffKey({ project, id })),
  );
}

/** Converts form values to the fields to save, resolving the project name and the derived id. */
export function toHandoffFields(replica: Replica, values: FormValues): HandoffFields {
  const { base, closesOriginal, pendingEvidence, ...fields } = values;
  const project = resolveProjectName(fields.project, replica.counts.byProject);
  return { ...fields, project, id: fields.id ?? suggestId(replica, project, fields.summary) };
}

/** Does not validate pins or the expiry range, which the save checks against fresh reads. */
export function createResolver(live: LiveReplica): Resolver<FormValues> {
  const schema = z.custom<FormValues>().superRefine((values, context) => {
    const fields = toHandoffFields(live.replica, values);
    const addIssue = (field: unknown, message: string | undefined): void => {
      if (message) context.addIssue({ code: 'custom', path: [String(field)], message });
    };
    for (const [field, value] of Object.entries(fields)) {
      if (typeof value === 'string') addIssue(field, getCredentialError(value));
    }
    for (const { key } of values.pendingEvidence) {
      addIssue('evidence', `${key} is not saved yet. Wait for it, or remove it.`);
    }
    if (!fields.expires_at) addIssue('expires_at', 'Choose a date and a time');
    for (const { path, message } of wholeHandoffSchema.safeParse(fields).error?.issues ?? []) {
      addIssue(path[0], message);
    }
    const isDuplicateId = values.base === 0 && live.replica.rows.has(formatHandoffKey(fields));
    if (isDuplicateId) addIssue('id', DUPLICATE_ID_MESSAGE);
  });
  return zodResolver(schema);
}

/**
 * Detects an edit that changes nothing, and would only make pins of this handoff stale. Saving a
 * malformed record, or one with a credential, always counts as a change.
 */
export function isUnchanged(target: FormTarget, values: FormValues): boolean {
  if (target.mode !== 'edit' || values.base !== target.stored.revision) return false;
  const { value, actor, containsCredential } = target.stored;
  const isWellFormed = parseHandoff(target.stored)?.contributed_by === actor && !containsCredential;
  return isWellFormed && isJsonEqual(parseContent(values), parseContent(value));
}
