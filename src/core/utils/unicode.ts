/** The limit of Unicode's stream-safe format, which no natural text reaches. */
const LONG_MARK_RUN = /\p{M}{30}(?=\p{M})/gu;

/**
 * `String.normalize` in linear time. The built-in sorts each run of combining marks in quadratic
 * time, so a run of more than 30 is normalized in parts.
 */
export function normalizeUnicode(text: string, form: 'NFC' | 'NFD' = 'NFC'): string {
  let [normalized, start] = ['', 0];
  LONG_MARK_RUN.lastIndex = 0;
  while (LONG_MARK_RUN.test(text)) {
    normalized += text.slice(start, LONG_MARK_RUN.lastIndex).normalize(form);
    start = LONG_MARK_RUN.lastIndex;
  }
  return normalized + text.slice(start).normalize(form);
}

export function countCodePoints(text: string): number {
  return text.replace(/[\ud800-\udbff][\udc00-\udfff]/g, ' ').length;
}
