import { z } from 'zod';
import { nameSchema, type Pin, type WorkspaceRecord } from '#/core/api/record.ts';

export const STATUSES = [
  'proposed',
  'in_progress',
  'blocked',
  'ready_for_review',
  'corrected',
  'closed',
] as const;
export type Status = (typeof STATUSES)[number];

/** The statuses that wait for a review owner. */
export const INBOX_STATUSES: readonly Status[] = ['ready_for_review', 'corrected'];

/** Nobody continues from a closed handoff, so its age and its pins no longer matter. */
export const isClosed = (handoff?: { status?: Status }): boolean => handoff?.status === 'closed';

export const HANDOFF_PREFIX = 'handoff:';
const HANDOFF_KEY = /^handoff:([A-Za-z0-9][\w.-]*):([A-Za-z0-9][\w.-]*)$/;

export interface HandoffName {
  project: string;
  id: string;
}

export function formatHandoffKey({ project, id }: HandoffName): string {
  return `${HANDOFF_PREFIX}${project}:${id}`;
}

/** Returns the key prefix of one project's handoffs, or of all handoffs. */
export function getHandoffPrefix(project?: string): string {
  return project ? formatHandoffKey({ project, id: '' }) : HANDOFF_PREFIX;
}

/** Returns false for a project name that is invalid in a key, which the server would refuse. */
export function isListable(project?: string): boolean {
  return nameSchema.safeParse(getHandoffPrefix(project)).success;
}

export function parseHandoffKey(key: string): HandoffName | undefined {
  const match = HANDOFF_KEY.exec(key);
  return match ? { project: match[1] as string, id: match[2] as string } : undefined;
}

const storedPin = z.object({ key: z.string(), revision: z.int().min(1) });

// Checks only types, because other clients have other limits. Unknown fields are stripped.
export const storedHandoffSchema = z.object({
  project: z.string(),
  id: z.string(),
  summary: z.string(),
  reason: z.string(),
  next_step: z.string(),
  review_owner: z.string().trim(),
  status: z.enum(STATUSES),
  evidence: z.array(storedPin),
  expires_at: z.iso.datetime({ offset: true }),
  corrects: storedPin.nullish(),
  contributed_by: z.string(),
});

/** The known fields of a well-formed handoff. */
export type Handoff = z.output<typeof storedHandoffSchema>;

type KeyedValue = Pick<WorkspaceRecord, 'key' | 'value'>;

/** Returns the handoff in a record, or undefined if it is malformed. */
export function parseHandoff({ key, value }: KeyedValue): Handoff | undefined {
  const handoff = storedHandoffSchema.safeParse(value).data;
  return handoff && formatHandoffKey(handoff) === key ? handoff : undefined;
}

const describeIssue: z.core.$ZodErrorMap = (issue) => {
  if (issue.input === undefined) return 'is missing';
  if (issue.code === 'invalid_type') return `should be of type ${issue.expected}`;
  if (issue.code === 'invalid_value') return `should be one of ${issue.values.join(', ')}`;
  return issue.code === 'invalid_format' ? 'should be a time with an offset' : 'is out of range';
};

/** Returns one sentence for each issue that makes `parseHandoff` reject the record. */
export function explainMalformed({ key, value }: KeyedValue): string[] {
  const { data, error } = storedHandoffSchema.safeParse(value, { error: describeIssue });
  if (error) return error.issues.map((i) => `${i.path.join('.') || 'The value'} ${i.message}.`);
  return formatHandoffKey(data) === key ? [] : ['Its project and id disagree with its key.'];
}

/** Returns all of a handoff's pins: its evidence, and the handoff that it corrects. */
export function getHandoffPins({
  evidence,
  corrects,
}: Pick<Handoff, 'evidence' | 'corrects'>): Pin[] {
  return corrects ? [...evidence, corrects] : evidence;
}
