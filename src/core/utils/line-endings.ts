import { diffArrays } from 'diff';

const LINE_ENDING = /\r\n?|\n/g;
/** Diffing is quadratic in this. Beyond it, lines are matched by position. */
const MAX_EDIT_LENGTH = 400;

/** Converts CRLF and CR to LF, as a `<textarea>` does to its value. */
export function normalizeLineEndings(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

/**
 * Returns `text` with the line endings of `original`. An unchanged or replaced line keeps its own
 * ending, and an inserted line gets the more frequent of CRLF and LF. If `original` has no
 * line ending, `text` is returned as it is.
 */
export function restoreLineEndings(text: string, original: string): string {
  const endings = original.match(LINE_ENDING);
  if (!endings) return text;
  const countEndings = (kind: string): number => endings.filter((ending) => ending === kind).length;
  const defaultEnding = countEndings('\r\n') > countEndings('\n') ? '\r\n' : '\n';
  if (countEndings(defaultEnding) === endings.length)
    return text.replace(LINE_ENDING, defaultEnding);

  const lines = text.split(LINE_ENDING);
  const originalIndexes = alignLines(original.split(LINE_ENDING), lines);
  let previousEnding = '';
  return lines
    .map((line, index) => {
      if (index === lines.length - 1) return line;
      const ending = endings[originalIndexes[index] ?? -1] ?? defaultEnding;
      // CR followed by an empty LF line would read as a single CRLF.
      previousEnding = previousEnding === '\r' && line + ending === '\n' ? '\r' : ending;
      return line + previousEnding;
    })
    .join('');
}

/** For each of `lines`, the index in `originalLines` that it equals or replaces, or else -1. */
function alignLines(originalLines: string[], lines: string[]): number[] {
  const changes = diffArrays(originalLines, lines, { maxEditLength: MAX_EDIT_LENGTH });
  const growth = lines.length - originalLines.length;
  if (!changes) {
    const suffixStart =
      lines.findLastIndex((line, index) => line !== originalLines[index - growth]) + 1;
    return lines.map((_, index) => (index < suffixStart ? index : index - growth));
  }
  const indexes: number[] = [];
  let [position, removedCount] = [0, 0];
  for (const { added, removed, count } of changes) {
    for (let offset = 0; offset < count && !removed; offset++) {
      if (!added) indexes.push(position + offset);
      else indexes.push(offset < removedCount ? position - removedCount + offset : -1);
    }
    if (!added) position += count;
    removedCount = removed ? count : 0;
  }
  return indexes;
}
