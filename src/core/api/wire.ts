/**
 * Everything this project knows about the workspace API's wire format. The client, the bundled
 * service and the OpenAPI document all read it from here, so this is the one file to adjust for
 * another service. "Published" marks what the vendor of the hosted service documents.
 */
import { z } from 'zod';
import type { ServiceErrorCode } from '#/core/utils/errors.ts';
import { nameSchema, SCOPES, type Scope } from './record.ts';

const MIB = 1024 * 1024;

/** The bundled service's limits. Another service may give smaller pages. */
export const LIMITS = {
  valueBytes: MIB,
  valueDepth: 64,
  /** Fits the largest value even if the sender escapes every non-ASCII character. */
  commandBytes: 4 * MIB,
  otherBodyBytes: MIB / 4,
  pageItems: 5000,
  pageBytes: 4 * MIB,
  /** How far back one page looks for values `containing` a text. */
  searchedSequences: 20_000,
  batchKeys: 1000,
  batchBytes: 16 * MIB,
  waitSeconds: 25,
  waitersPerKey: 256,
} as const;

export const FEATURES = ['records', 'wait', 'keys'] as const;
export type Feature = (typeof FEATURES)[number];

export function buildAuthHeaders(key: string): Record<string, string> {
  return { authorization: `Bearer ${key}` };
}

/** The first code listed for a status is what an unfamiliar body with that status means. */
export const ERROR_STATUS = {
  invalid_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  revision_conflict: 409,
  request_conflict: 409,
  principal_changed: 409,
  last_owner: 409,
  too_large: 413,
  rate_limited: 429,
  unavailable: 503,
} as const satisfies Record<ServiceErrorCode, number>;

export const errorBodySchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    details: z.record(z.string(), z.unknown()).optional(),
  }),
});

const count = z.int().min(0);
const scope = z.enum(SCOPES); // Published.
const anyJson = z.unknown().refine((value): boolean => value !== undefined, 'Required');
const time = z.string().meta({ format: 'date-time' });

// Loose, because key rotation compares fields that we do not know.
const principalSchema = z.looseObject({
  workspace_id: z.string(),
  actor: z.string(),
  scope,
  credential_id: z.string(),
});

// Published, except for `at`.
export const eventSchema = z.object({
  sequence: count,
  actor: z.string(),
  request_id: z.string(),
  at: time.optional(),
  record: z.object({ key: z.string(), revision: count, value: anyJson }),
});

const recordSchema = z.object({
  key: z.string(),
  revision: count,
  sequence: count,
  actor: z.string(),
  at: time.optional(),
  created_by: z.string(),
  value: z.unknown().optional(),
});

const keyInfoSchema = z.object({
  credential_id: z.string(),
  actor: z.string(),
  scope,
  created_at: time,
  revoked_at: time.nullable(),
});

export const commandSchema = z.strictObject({
  key: nameSchema,
  value: anyJson,
  expected_revision: count, // Published.
  request_id: nameSchema, // Published.
});

const queryCount = z.coerce.number<number>().int().min(0);
const pageLimit = z.coerce.number<number>().int().min(1).max(LIMITS.pageItems).default(100);
const filterText = z
  .string()
  .max(128)
  .refine((text) => !text.includes('\0'), 'Leave out the NUL character')
  .optional();

export interface Route {
  summary: string;
  method: 'GET' | 'POST' | 'DELETE';
  /** `{name}` stands for the input field of that name. */
  path: string;
  scope: Scope;
  feature?: Feature;
  /** Where the input's other fields are sent. */
  sends?: 'query' | 'body';
  input: z.ZodType;
  response: z.ZodType;
}

export const ROUTES = {
  workspace: {
    summary: 'The workspace, the caller and the features on offer',
    method: 'GET',
    path: '/v1/workspace/',
    scope: 'read',
    input: z.object({}),
    response: z.object({
      name: z.string(),
      principal: principalSchema,
      features: z.array(z.string()).default([]),
      sample: z.boolean().optional(),
    }),
  },
  command: {
    summary: 'Write the next revision of a record',
    method: 'POST',
    path: '/v1/commands/', // Published, with its response.
    scope: 'write',
    sends: 'body',
    input: commandSchema,
    response: z.object({ event: eventSchema, replayed: z.boolean() }),
  },
  events: {
    summary: 'The journal, oldest first',
    method: 'GET',
    path: '/v1/events/', // Published, with its response but not its parameter names.
    scope: 'read',
    sends: 'query',
    input: z.object({
      after: queryCount.default(0),
      limit: pageLimit,
      wait: queryCount.max(LIMITS.waitSeconds).default(0),
    }),
    response: z.object({
      events: z.array(eventSchema),
      next_cursor: count,
      high_watermark: count,
      has_more: z.boolean(),
    }),
  },
  records: {
    summary: 'Current revisions, newest first',
    method: 'GET',
    path: '/v1/records/',
    scope: 'read',
    feature: 'records',
    sends: 'query',
    input: z.object({
      prefix: filterText,
      exclude_prefix: filterText,
      containing: filterText.describe("Text that the value's compact JSON must hold"),
      before: queryCount.optional(),
      limit: pageLimit,
      values: z.enum(['true', 'false']).default('true'),
    }),
    response: z.object({
      records: z.array(recordSchema),
      next_cursor: count.nullable(),
      watermark: count,
    }),
  },
  batch: {
    summary: 'Current revisions of the given keys, from one snapshot',
    method: 'POST',
    path: '/v1/records/batch/',
    scope: 'read',
    feature: 'records',
    sends: 'body',
    input: z.strictObject({ keys: z.array(nameSchema), values: z.boolean().default(true) }),
    response: z.object({
      records: z.array(recordSchema),
      missing: z.array(z.string()),
      watermark: count,
    }),
  },
  history: {
    summary: "One record's revisions, newest first",
    method: 'GET',
    path: '/v1/history/',
    scope: 'read',
    feature: 'records',
    sends: 'query',
    input: z.object({
      key: nameSchema,
      before: queryCount.optional().describe('A sequence'),
      revision: queryCount.optional().describe('Start at this revision, not at the newest'),
      limit: pageLimit,
    }),
    response: z.object({ events: z.array(eventSchema), next_cursor: count.nullable() }),
  },
  listKeys: {
    summary: "The workspace's keys, without their secrets",
    method: 'GET',
    path: '/v1/keys/',
    scope: 'owner',
    feature: 'keys',
    input: z.object({}),
    response: z.object({ keys: z.array(keyInfoSchema) }),
  },
  createKey: {
    summary: 'Create a key, which is shown only this once',
    method: 'POST',
    path: '/v1/keys/',
    scope: 'owner',
    feature: 'keys',
    sends: 'body',
    input: z.strictObject({ actor: nameSchema, scope }),
    response: z.object({ key: z.string(), credential_id: z.string() }),
  },
  revokeKey: {
    summary: 'Revoke a key',
    method: 'DELETE',
    path: '/v1/keys/{credential_id}/',
    scope: 'owner',
    feature: 'keys',
    input: z.object({ credential_id: nameSchema }),
    response: z.object({}),
  },
  rotateKey: {
    summary: "Swap the caller's key for a candidate that the caller made",
    method: 'POST',
    path: '/v1/keys/rotate/',
    scope: 'read',
    feature: 'keys',
    sends: 'body',
    input: z.strictObject({
      candidate: z.string(),
      request_id: nameSchema,
      expected_principal: principalSchema,
    }),
    response: z.object({ credential_id: z.string() }),
  },
  deleteWorkspace: {
    summary: 'Delete the workspace with its records, journal and keys',
    method: 'DELETE',
    path: '/v1/workspace/',
    scope: 'owner',
    feature: 'keys',
    sends: 'body',
    input: z.strictObject({ confirm: z.string().describe("The workspace's id") }),
    response: z.object({}),
  },
} as const satisfies Record<string, Route>;

export type RouteName = keyof typeof ROUTES;
export type RouteInput<Name extends RouteName> = z.input<(typeof ROUTES)[Name]['input']>;
export type RouteResponse<Name extends RouteName> = z.output<(typeof ROUTES)[Name]['response']>;

export type Principal = z.output<typeof principalSchema>;
export type JournalEvent = z.output<typeof eventSchema>;
export type Command = z.output<typeof commandSchema>;
export type KeyInfo = z.output<typeof keyInfoSchema>;
export type ParsedInput<Name extends RouteName> = z.output<(typeof ROUTES)[Name]['input']>;
