import { z } from 'zod';
import { nameSchema, pinSchema } from '#/core/api/record.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { countCodePoints } from '#/core/utils/unicode.ts';
import { formatHandoffKey, parseHandoffKey, STATUSES } from './handoff.ts';

export const HANDOFF_LIMITS = {
  project: 48,
  id: 64,
  summary: 500,
  reason: 8000,
  next_step: 8000,
  review_owner: 120,
  evidence: 32,
} as const;

/** The length is in code points, as the limit is. */
const createLengthError = (max: number) => ({
  error: ({ input }: { input?: unknown }): string =>
    `Use at most ${formatCount(max)} characters, not ${formatCount(countCodePoints(String(input)))}`,
});

/** RFC 3339 and the spellings of SQL, Python, Go and `date`. The offset is never optional. */
const TIMESTAMP =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:[.,]\d+)?)? ?(?:Z|UTC|GMT|([+-]\d\d)(?::?(\d\d))?(?: UTC)?)$/i;

const TIMESTAMP_ERROR = 'Use an RFC 3339 time with an offset, such as 2030-01-31T17:00:00Z';

/** Rewrites `input` as RFC 3339. Deterministic, so that a retry stores the same value. */
function normalizeTimestamp(input: string): string {
  const [, date, time, seconds = ':00', hours, minutes = '00'] = TIMESTAMP.exec(input.trim()) ?? [];
  if (!date) return input;
  return `${date}T${time}${seconds.replace(',', '.')}${hours ? `${hours}:${minutes}` : 'Z'}`;
}

const createSlugSchema = (max: number): z.ZodString =>
  z
    .string()
    .min(1, { error: 'Required', abort: true })
    .max(max, createLengthError(max))
    .regex(/^[A-Za-z0-9][\w.-]*$/, 'Use letters, digits and _ . - only, starting with no symbol');

const createTextSchema = (max: number): z.ZodString =>
  z
    .string()
    .min(1, { error: 'Required', abort: true })
    .max(max, createLengthError(max))
    .refine((value) => value.trim() !== '', 'Required');

export const projectSchema = createSlugSchema(HANDOFF_LIMITS.project);

export const scopeConfirmationSchema = z.literal('whole_workspace', {
  error:
    'Must be "whole_workspace": the operator\'s acknowledgement that everyone who reads this workspace reads every project',
});

export const hasDistinctKeys = (pins: { key: string }[]): boolean =>
  new Set(pins.map(({ key }) => key)).size === pins.length;

/** Validates each field alone. `checkHandoffRelations` validates them against each other. */
export const handoffFieldsSchema = z.strictObject({
  project: projectSchema,
  id: createSlugSchema(HANDOFF_LIMITS.id),
  summary: createTextSchema(HANDOFF_LIMITS.summary),
  reason: createTextSchema(HANDOFF_LIMITS.reason),
  next_step: createTextSchema(HANDOFF_LIMITS.next_step),
  review_owner: createTextSchema(HANDOFF_LIMITS.review_owner).trim(),
  status: z.enum(STATUSES),
  evidence: z
    .array(pinSchema)
    .min(1, 'Pin at least one record')
    .max(HANDOFF_LIMITS.evidence, `Pin at most ${HANDOFF_LIMITS.evidence} records`)
    .refine(hasDistinctKeys, 'Pin each record only once'),
  expires_at: z
    .string({ error: TIMESTAMP_ERROR })
    .overwrite(normalizeTimestamp)
    .check(z.iso.datetime({ offset: true, error: TIMESTAMP_ERROR })),
  corrects: pinSchema.nullish(),
});
export type HandoffFields = z.output<typeof handoffFieldsSchema>;

function checkHandoffRelations(fields: HandoffFields, context: z.RefinementCtx): void {
  const addIssue = (field: keyof HandoffFields, message: string): void =>
    context.addIssue({ code: 'custom', path: [field], message });
  const ownKey = formatHandoffKey(fields);
  const { evidence, corrects, status, project } = fields;

  if (evidence.some(({ key }) => key === ownKey)) {
    addIssue('evidence', 'A handoff cannot be its own evidence');
  }
  if (!corrects) {
    if (status === 'corrected')
      addIssue('corrects', 'A correction must pin the handoff it corrects');
  } else if (corrects.key === ownKey || parseHandoffKey(corrects.key)?.project !== project) {
    addIssue('corrects', 'Pin another handoff of the same project');
  }
}

/** The fields with every rule that needs no other record and no clock. */
export const wholeHandoffSchema = handoffFieldsSchema.superRefine(checkHandoffRelations);

/** The input of a save, from any interface. */
export const handoffInputSchema = handoffFieldsSchema
  .extend({
    expected_revision: z.int().min(0),
    request_id: nameSchema,
    scope_confirmation: scopeConfirmationSchema,
    // Accepted and ignored: a write always names its authenticated actor.
    contributed_by: z.unknown().optional(),
  })
  .superRefine(checkHandoffRelations);
