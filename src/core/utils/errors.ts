import type { z } from 'zod';

/** What the workspace service can return. */
export const SERVICE_ERROR_CODES = [
  'invalid_request',
  'unauthenticated',
  'forbidden',
  'not_found',
  'revision_conflict',
  'request_conflict',
  'principal_changed',
  'last_owner',
  'too_large',
  'rate_limited',
  'unavailable',
] as const;
export type ServiceErrorCode = (typeof SERVICE_ERROR_CODES)[number];

export type ErrorCode =
  | ServiceErrorCode
  // No usable response arrived.
  | 'unreachable'
  | 'unreadable_answer'
  // A rule that runs in the client.
  | 'invalid_expiry'
  | 'stale_pins'
  | 'credential_detected'
  | 'not_allowed'
  | 'context_blocked'
  | 'budget_too_small'
  | 'invalid_manifest'
  | 'unreadable_file'
  // Local configuration errors and unexpected errors.
  | 'misconfigured'
  | 'rotation_failed'
  | 'internal';

/** A validation issue. `field` is a dotted path, such as `evidence.0.revision`. */
export interface FieldIssue {
  field: string;
  message: string;
}

/** The one error shape, from the store to the screen. It never contains a key or a record's value. */
export class DeskError extends Error {
  override readonly name = 'DeskError';
  readonly code: ErrorCode;
  readonly details: { issues?: FieldIssue[] } & Record<string, unknown>;

  constructor(
    code: ErrorCode,
    message: string,
    details: { issues?: FieldIssue[] } & Record<string, unknown> = {},
  ) {
    super(message);
    this.code = code;
    this.details = details;
  }
}

export function toDeskError(error: unknown): DeskError {
  if (error instanceof DeskError) return error;
  return new DeskError('internal', error instanceof Error ? error.message : String(error));
}

const MAX_ISSUES_NAMED = 20;

export function createFieldError(
  code: ErrorCode,
  allIssues: FieldIssue[],
  details: Record<string, unknown> = {},
): DeskError {
  const issues = allIssues.slice(0, MAX_ISSUES_NAMED);
  const lines = issues.map(({ field, message }) => (field ? `${field}: ${message}` : message));
  return new DeskError(code, lines.join(' '), { issues, ...details });
}

/** Parses input from outside, or throws an error that names each bad field. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  code: ErrorCode = 'invalid_request',
): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map(({ path, message }) => ({
    field: path.join('.'),
    message: message.replace(/\.?$/, '.'),
  }));
  throw createFieldError(code, issues);
}
