import { normalizeUnicode } from '#/core/utils/unicode.ts';

/** Returns the form in which review owner labels are compared. Accents stay significant. */
export function normalizeLabel(label: string): string {
  return normalizeUnicode(label.trim().replace(/\s+/g, ' ').toLowerCase());
}

export function isSameLabel(a: string, b: string): boolean {
  return normalizeLabel(a) === normalizeLabel(b);
}

/** Returns the first spelling of each distinct label, in order. */
export function dedupeLabels(labels: Iterable<string>): string[] {
  return Array.from(Map.groupBy(labels, normalizeLabel).values(), ([first]) => first as string);
}
