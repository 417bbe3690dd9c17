import { z } from 'zod';
import type { Claims } from '#/core/manifests/check.ts';
import { BRIEF_PARTS, MANIFEST_PREFIX } from '#/core/manifests/manifest.ts';
import { BRIEF_LABELS } from '#/dashboard/features/manifests/utils/brief-labels.ts';

/** The format of stored drafts. It omits the directory, which a browser cannot reopen. */
export const manifestValuesSchema = z.object({
  project: z.string(),
  id: z.string(),
  /** The existing record that the user agreed to overwrite, as `key@revision`. */
  replaces: z.string(),
  revision: z.string(),
  items: z.array(
    z.object({
      id: z.string(),
      status: z.enum(['todo', 'done']),
      evidence: z.array(z.string()),
      /** The text in the evidence input, which is not yet part of `evidence`. */
      typing: z.string(),
    }),
  ),
  brief: z.partialRecord(z.enum(BRIEF_PARTS), z.string()),
});
export type ManifestValues = z.output<typeof manifestValuesSchema>;

export const EMPTY_VALUES: ManifestValues = {
  project: '',
  id: '',
  replaces: '',
  revision: '',
  items: [],
  brief: Object.fromEntries(BRIEF_PARTS.map((part) => [part, ''])),
};

export function formatManifestKey({ project, id }: Pick<ManifestValues, 'project' | 'id'>): string {
  return `${MANIFEST_PREFIX}${project}:${id}`;
}

/** Returns the free-text values by label, to check them for masked credentials. */
export function getTextFields({ revision, items, brief }: ManifestValues): Record<string, string> {
  return Object.fromEntries([
    ['The revision', revision],
    ...items.map(({ id }, index) => [`Item ${index + 1}`, id]),
    ...BRIEF_PARTS.map((part) => [BRIEF_LABELS[part], brief[part] ?? '']),
  ]);
}

export function toClaims({ revision, items, brief }: ManifestValues): Claims {
  const parts = Object.entries(brief).filter(([, text]) => text.trim());
  return {
    expected_revision: revision,
    items: items.map(({ typing, ...item }) => item),
    ...(parts.length > 0 && { brief: Object.fromEntries(parts) }),
  };
}
