import { z } from 'zod';
import { isJsonObject, type Pin } from '#/core/api/record.ts';
import { DAY_MS } from '#/core/handoffs/expiry.ts';
import { STATUSES, type Handoff, type HandoffName } from '#/core/handoffs/handoff.ts';
import { formatFieldValue } from '#/dashboard/features/handoffs/components/handoff-field.tsx';
import type { Revision } from '#/dashboard/features/records/api/get-revision.ts';

const pinSchema = z.object({ key: z.string(), revision: z.int().min(1) });
const textSchema = z.string().catch('');

/** A handoff's editable fields. Each has a fallback, so that a malformed record can be edited. */
const contentSchema = z.object({
  summary: textSchema,
  reason: textSchema,
  next_step: textSchema,
  corrects: pinSchema.nullable().catch(null),
  evidence: z
    .array(pinSchema.optional().catch(undefined))
    .transform((pins) => pins.filter((pin) => pin !== undefined))
    .catch([]),
  review_owner: textSchema,
  status: z.enum(STATUSES).catch('proposed'),
  expires_at: z.iso.datetime({ offset: true }).catch(''),
});
export type Content = z.output<typeof contentSchema>;

/** A record that the outbox is creating. `stamp` identifies its outbox entry. */
const pendingEvidenceSchema = z.object({ key: z.string(), stamp: z.string() });
export type PendingEvidence = z.output<typeof pendingEvidenceSchema>;
export type AddedEvidence = Pin | PendingEvidence;

export const formValuesSchema = contentSchema.extend({
  project: z.string(),
  /** Null while the id is derived from the summary. */
  id: z.string().nullable(),
  /** The revision that an edit started from, or 0 for a new record. */
  base: z.int(),
  closesOriginal: z.boolean(),
  /** Each becomes a pin in `evidence` once it is saved. */
  pendingEvidence: z.array(pendingEvidenceSchema).catch([]),
});

/** The form's values before validation. Drafts are stored in this format. */
export type FormValues = z.output<typeof formValuesSchema>;

/** Listed in display order, so that the first invalid field receives focus. */
export const FIELD_NAMES = [
  'summary',
  'reason',
  'next_step',
  'corrects',
  'evidence',
  'project',
  'id',
  'review_owner',
  'status',
  'expires_at',
] as const;

export function parseContent(value: unknown): Content {
  return contentSchema.parse(isJsonObject(value) ? value : {});
}

/** Formats `field` as text for a diff. */
export function formatContentField(content: Content, field: keyof Content): string {
  return content[field] === '' ? '' : formatFieldValue(content as Handoff, field);
}

export const DEFAULT_EXPIRY_DAYS = 14;

/** Rounds down to the minute, which is the precision of the expiry input. */
export function getExpiryInDays(days: number): string {
  return new Date(Math.floor(Date.now() / 60_000) * 60_000 + days * DAY_MS).toISOString();
}

/** The handoff that the form creates, edits or corrects. */
export type FormTarget =
  { mode: 'new'; project: string } | (HandoffName & { mode: 'edit' | 'correct'; stored: Revision });

export function getDefaultValues(target: FormTarget): FormValues {
  const { project } = target;
  const common = { project, id: null, base: 0, closesOriginal: false, pendingEvidence: [] };
  const expires_at = getExpiryInDays(DEFAULT_EXPIRY_DAYS);
  if (target.mode === 'new') {
    return { ...parseContent({}), ...common, status: 'ready_for_review', expires_at };
  }
  const { key, revision, value } = target.stored;
  const stored = { ...parseContent(value), ...common };
  return target.mode === 'edit'
    ? { ...stored, id: target.id, base: revision }
    : { ...stored, status: 'corrected', corrects: { key, revision }, expires_at };
}
