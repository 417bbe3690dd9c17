import { z } from 'zod';

/** Record keys, actors, request ids and workspace ids. */
export const nameSchema = z
  .string()
  .regex(/^[A-Za-z0-9_.:-]{1,128}$/, 'Use 1 to 128 letters, digits or the characters _ . : -');

export const pinSchema = z.strictObject({ key: nameSchema, revision: z.int().min(1) });

/** An exact revision of a record. */
export interface Pin {
  key: string;
  revision: number;
}

/** A record's current revision and its provenance, which comes from the journal. */
export interface RecordHead extends Pin {
  sequence: number;
  /** Who wrote this revision. */
  actor: string;
  /** Absent on a service that keeps no times. */
  at?: string;
  /** Who wrote the first revision. */
  created_by: string;
}

export interface WorkspaceRecord extends RecordHead {
  /** Any JSON. Absent when the record was read without its value. */
  value?: unknown;
}

export function compareNewestFirst(a: RecordHead, b: RecordHead): number {
  return b.sequence - a.sequence;
}

export const SCOPES = ['read', 'write', 'owner'] as const;
export type Scope = (typeof SCOPES)[number];

export function scopeAllows(granted: Scope, required: Scope): boolean {
  return SCOPES.indexOf(granted) >= SCOPES.indexOf(required);
}

export function formatPin({ key, revision }: Pin): string {
  return `${key}@${revision}`;
}

/** Reads `key@revision`. */
export function parsePin(text: string): Pin | undefined {
  const [, key, revision] = /^(.+)@(\d+)$/.exec(text) ?? [];
  return pinSchema.safeParse({ key, revision: Number(revision) }).data;
}

export function isJsonObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
