import { z } from 'zod';
import { formatPin } from '#/core/api/record.ts';
import { handoffFieldsSchema } from '#/core/handoffs/handoff-input.ts';
import { checkClaims } from '#/core/manifests/check.ts';
import type { Replica } from '#/core/replica/replica.ts';
import { parseInput, toDeskError, type FieldIssue } from '#/core/utils/errors.ts';
import {
  formatManifestKey,
  manifestValuesSchema,
  toClaims,
  type ManifestValues,
} from './manifest-values.ts';

const recordNameSchema = handoffFieldsSchema.pick({ project: true, id: true });

/** Manifest fields that have another name in the form. Directory errors use the form's `root`. */
const FORM_FIELDS: Record<string, string[]> = { expected_revision: ['revision'], files: ['root'] };

/** Creates the form's schema, which reports the issues from `getIssues` at their inputs. */
export function createFormSchema(
  getIssues: (values: ManifestValues) => FieldIssue[],
): z.ZodType<ManifestValues, ManifestValues> {
  return manifestValuesSchema.superRefine((values, context) => {
    for (const { field, message } of getIssues(values)) {
      // No input is nested deeper than `items.0.evidence`.
      const [name = '', ...rest] = field.split('.', 3);
      context.addIssue({ code: 'custom', path: FORM_FIELDS[name] ?? [name, ...rest], message });
    }
  });
}

/** Validates the manifest's content against `paths`, the files of the selected directory. */
export function getContentIssues(
  values: ManifestValues,
  paths: string[] | undefined,
): FieldIssue[] {
  if (!paths) return [{ field: 'files', message: 'Drop or choose a folder.' }];
  // This runs on every keystroke, so it validates only the cited paths, and the first path so that
  // the list is not empty.
  const citedPaths = new Set(
    values.items.flatMap(({ evidence }) => evidence.map((path) => path.normalize())),
  );
  const checkedPaths = paths.filter((path, index) => index === 0 || citedPaths.has(path));
  return catchIssues('files', () => checkClaims(checkedPaths, toClaims(values)));
}

/** Validates the record name. An existing record is overwritten only if `replaces` pins it. */
export function getNameIssues(
  { project, id, replaces }: ManifestValues,
  replica: Replica,
): FieldIssue[] {
  const existing = replica.revisions.get(formatManifestKey({ project, id }));
  return !existing || formatPin(existing) === replaces
    ? catchIssues('id', () => parseInput(recordNameSchema, { project, id }))
    : [{ field: 'id', message: 'A manifest has this name. Choose another, or replace it.' }];
}

function catchIssues(defaultField: string, validate: () => unknown): FieldIssue[] {
  try {
    validate();
    return [];
  } catch (error) {
    const { message, details } = toDeskError(error);
    return details.issues ?? [{ field: defaultField, message }];
  }
}
