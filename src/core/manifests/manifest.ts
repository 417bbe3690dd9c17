import { z } from 'zod';
import { isJsonObject } from '#/core/api/record.ts';
import { checkNoCredentials } from '#/core/handoffs/save-checks.ts';
import { parseJsonText } from '#/core/records/json-syntax.ts';
import { createFieldError, parseInput, type FieldIssue } from '#/core/utils/errors.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { normalizeUnicode } from '#/core/utils/unicode.ts';
import { getPathIssue } from './paths.ts';

export const MANIFEST_SCHEMA = 'handoff-manifest/1';
export const MANIFEST_PREFIX = 'manifest:';
export const MANIFEST_LIMITS = {
  files: 5000,
  items: 1000,
  revision: 128,
  id: 128,
  fileBytes: 8 * 1024 * 1024,
} as const;

export const BRIEF_PARTS = [
  'goal',
  'completion_criteria',
  'observed_results',
  'unverified_scope',
  'canonical_sources',
  'next_action',
] as const;
export type BriefPart = (typeof BRIEF_PARTS)[number];

const shortText = (max: number): z.ZodString =>
  z.string().trim().min(1, 'Required').max(max, `Use at most ${max} characters`);

export const revisionSchema = z.union([shortText(MANIFEST_LIMITS.revision), z.int()], {
  error: 'Give a short string or a whole number',
});

// The rules read the object itself, since z.record would skip a file named __proto__.
const filesSchema = z
  .custom<Record<string, unknown>>(isJsonObject, 'Give an object of file names and their hashes')
  .transform((input, context) => {
    const files = new Map<string, string>();
    const addIssue = (message: string, ...path: string[]): void =>
      context.addIssue({ code: 'custom', path, message });

    const entries = Object.entries(input);
    if (entries.length === 0)
      addIssue('Name at least one file: an empty manifest verifies nothing');
    if (entries.length > MANIFEST_LIMITS.files) {
      addIssue(`Name at most ${formatCount(MANIFEST_LIMITS.files)} files`);
      return z.NEVER;
    }
    for (const [name, hash] of entries) {
      const path = normalizeUnicode(name);
      const pathIssue = getPathIssue(path);
      if (pathIssue) addIssue(pathIssue, name.slice(0, 300));
      else if (files.has(path)) addIssue('The file is named twice, in two Unicode forms', name);
      else if (typeof hash === 'string' && /^[\da-f]{64}$/i.test(hash)) {
        files.set(path, hash.toLowerCase());
      } else addIssue('Give the SHA-256 as 64 hex digits', name);
    }
    return Object.fromEntries(files);
  });

const itemSchema = z.strictObject({
  id: shortText(MANIFEST_LIMITS.id).overwrite(normalizeUnicode),
  status: z.enum(['todo', 'done']),
  evidence: z.array(z.string().overwrite(normalizeUnicode)).default([]),
});

const manifestSchema = z.strictObject({
  schema: z.literal(MANIFEST_SCHEMA),
  expected_revision: revisionSchema,
  files: filesSchema,
  items: z
    .array(itemSchema)
    .max(MANIFEST_LIMITS.items, {
      error: () => `List at most ${formatCount(MANIFEST_LIMITS.items)} items`,
    })
    .default([]),
  brief: z.partialRecord(z.enum(BRIEF_PARTS), z.string().nullish()).nullish(),
});

/** Paths are in NFC and hashes in lower case. */
export type Manifest = z.output<typeof manifestSchema>;

/** Parses the text of a manifest, or of its items or brief. */
export function parseManifestJson(name: string, text: string): unknown {
  return parseJsonText(name, text, 'invalid_manifest');
}

/** Validates `value` as a manifest, or throws a DeskError with the path of each issue. */
export function readManifest(value: unknown): Manifest {
  // First, so that no other message can quote a credential.
  checkNoCredentials(value);

  const manifest = parseInput(manifestSchema, value, 'invalid_manifest');
  const issues = [...findItemIssues(manifest)];
  if (issues.length > 0) throw createFieldError('invalid_manifest', issues);
  return manifest;
}

function* findItemIssues({ items, files }: Manifest): Generator<FieldIssue> {
  const ids = new Set<string>();
  for (const [index, { id, status, evidence }] of items.entries()) {
    const field = `items.${index}`;
    if (ids.has(id)) yield { field: `${field}.id`, message: `An earlier item has the id "${id}".` };
    ids.add(id);
    if (status === 'done' && evidence.length === 0) {
      yield { field: `${field}.evidence`, message: `"${id}" is done, so it needs evidence.` };
    }
    for (const path of evidence.filter((path) => !Object.hasOwn(files, path))) {
      const message = `"${path.slice(0, 300)}" is not among the manifest's files.`;
      yield { field: `${field}.evidence`, message };
    }
  }
}
