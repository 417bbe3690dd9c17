// Control characters start escape sequences. The others break a line or reorder its text.
const UNSAFE_CHARACTER = /(?![\n\t])[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;

/** Escapes each unsafe character as `\uXXXX`, which leaves the value of JSON text unchanged. */
export function escapeForTerminal(text: string): string {
  return text.replace(
    UNSAFE_CHARACTER,
    (unsafe) => `\\u${unsafe.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** Escapes untrusted text and joins its lines, so that it cannot forge another line of output. */
export function toSingleLine(text: string): string {
  return escapeForTerminal(text.replace(/[\n\r\t]+/g, ' '));
}

/** A longer cell overflows its own row, and does not widen all the others. */
const MAX_COLUMN_WIDTH = 64;

/** Formats aligned columns. Put free text in the last column, which is not padded. */
export function formatTable(rows: (string | number)[][]): string {
  const cells = rows.map((row) => row.map((cell) => toSingleLine(String(cell))));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((maxWidth, row) => Math.max(maxWidth, row[column]?.length ?? 0), 0),
  );
  const padCell = (cell: string, column: number): string =>
    column === widths.length - 1
      ? cell
      : cell.padEnd(Math.min(widths[column] ?? 0, MAX_COLUMN_WIDTH));
  return cells.map((row) => row.map(padCell).join('  ').trimEnd()).join('\n');
}
