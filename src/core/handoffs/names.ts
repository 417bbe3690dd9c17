import { findCredentials } from '#/core/credentials/credentials.ts';
import { compileSearchPatterns, matchesAll, normalizeSearchText } from '#/core/utils/search.ts';
import { projectSchema } from './handoff-input.ts';

const APOSTROPHES = /['’]/g;

/** "Launch Plan" gives `launch-plan`. Empty when the text has no Latin letter or digit. */
function slugify(text: string, maxLength: number): string {
  const words =
    normalizeSearchText(text)
      .replace(APOSTROPHES, '')
      .match(/[a-z0-9]+/g) ?? [];
  const slug = words.join('-');
  if (slug.length <= maxLength) return slug;
  const lastBreak = slug.lastIndexOf('-', maxLength);
  return slug.slice(0, lastBreak > 0 ? lastBreak : maxLength);
}

/** Short enough to read in a URL, with room for a number within an id's limit. */
const SUGGESTED_LENGTH = 48;

/** Returns an unused name: the slug of `text` or the fallback, with a number if necessary. */
export function suggestName(
  text: string,
  fallback: string,
  isTaken: (name: string) => boolean,
): string {
  // A slug would keep a credential in a form that the check no longer recognizes.
  const slug = findCredentials(text).length > 0 ? '' : slugify(text, SUGGESTED_LENGTH);
  const stem = slug || fallback;
  let name = stem;
  for (let number = 2; isTaken(name); number++) name = `${stem}-${number}`;
  return name;
}

const splitWords = (text: string): string[] =>
  normalizeSearchText(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** Returns the most used names that contain every word, ignoring case, accents and separators. */
export function findNames(
  usageCounts: Iterable<readonly [name: string, count: number]>,
  input: string,
  limit: number,
): string[] {
  const patterns = compileSearchPatterns(splitWords(input).join(' '));
  const found = [...usageCounts].filter(([name]) => name !== input && matchesAll(patterns, name));
  return found
    .sort(([, a], [, b]) => b - a)
    .slice(0, limit)
    .map(([name]) => name);
}

/** Returns the existing project that the typed text matches, or else a valid new name. */
export function resolveProjectName(input: string, existing: ReadonlyMap<string, unknown>): string {
  const slug = slugify(input, Infinity);
  const losesWords = slug !== splitWords(input.replace(APOSTROPHES, '')).join('-');
  if (existing.has(input) || !slug || losesWords || findCredentials(input).length > 0) return input;
  const known = [...existing.keys()].find(
    (name) => name.toLowerCase().replace(/[_.]/g, '-') === slug,
  );
  return known ?? (projectSchema.safeParse(input).success ? input : slug);
}
