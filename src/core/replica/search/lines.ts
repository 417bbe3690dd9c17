/**
 * Many texts concatenated into one string. Search scans these instead of building an inverted
 * index, because it must match any substring, and one scan is several times as fast as testing each
 * text. A text may contain line breaks, so only `starts` delimits the lines.
 */
export interface Lines {
  text: string;
  /** The offset of each line, followed by the offset at which another line would start. */
  starts: readonly number[];
}

export function joinLines(lines: readonly string[]): Lines {
  let start = 0;
  const starts = [0].concat(lines.map((line) => (start += line.length + 1)));
  // White space, so that no word of a query runs from one line into the next.
  return { text: lines.join('\n'), starts };
}

export function getLine({ text, starts }: Lines, line: number): string {
  return text.slice(starts[line], (starts[line + 1] as number) - 1);
}

/** Returns a function that finds the first matching line at or after `from`, or Infinity. */
export function createLineFinder(word: RegExp): (lines: Lines, from: number) => number {
  const pattern = new RegExp(word, `${word.flags}g`);
  return ({ text, starts }, from) => {
    pattern.lastIndex = starts[from] as number;
    if (!pattern.test(text)) return Infinity;
    let line = from;
    while ((starts[line + 1] as number) < pattern.lastIndex) line++;
    return line;
  };
}

/**
 * Returns a predicate that tests whether a line contains `word`. On sequential access it scans
 * ahead to the next match. On random access it reads only the requested line.
 */
export function createLineMatcher(word: RegExp): (lines: Lines, line: number) => boolean {
  const findFrom = createLineFinder(word);
  let lastLines: Lines | undefined;
  let lastLine = 0;
  let found = -1;
  return (lines, line) => {
    const advance = lines === lastLines ? line - lastLine : -1;
    lastLines = lines;
    lastLine = line;
    if (advance < 0) found = -1;
    if (found < line && advance === 1) found = findFrom(lines, line);
    return found < line ? word.test(getLine(lines, line)) : found === line;
  };
}
