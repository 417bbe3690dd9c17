import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { getRangeSize } from './align.ts';
import type { Comparison } from './compare-texts.ts';

/** For each terminated line of `text`, whether it ends in CRLF. */
const getCrlfFlags = (text: string): boolean[] =>
  (text.match(/\r?\n/g) ?? []).map((ending) => ending === '\r\n');

function getStyleName(crlfFlags: boolean[]): string {
  if (!crlfFlags.includes(true)) return 'LF';
  return crlfFlags.includes(false) ? 'mixed CRLF and LF' : 'CRLF';
}

/** Describes the differences that `comparison`, computed with CRLF read as LF, does not contain. */
export function describeLineEndingChange(
  oldText: string,
  newText: string,
  { blocks, before, after }: Comparison,
): string | undefined {
  if (!oldText.includes('\r') && !newText.includes('\r')) return undefined;
  const [oldFlags, newFlags] = [getCrlfFlags(oldText), getCrlfFlags(newText)];
  if (oldFlags.length === 0 || newFlags.length === 0) return undefined;
  const subject = blocks.some(({ isChange }) => isChange)
    ? 'The line endings also changed'
    : 'Only the line endings changed';
  const [oldStyle, newStyle] = [getStyleName(oldFlags), getStyleName(newFlags)];
  if (oldStyle !== newStyle) return `${subject}, from ${oldStyle} to ${newStyle}.`;

  const changedLines = new Set<number>();
  for (const block of blocks) {
    if (getRangeSize(block.before) !== getRangeSize(block.after)) continue;
    for (let offset = 0; offset < getRangeSize(block.after); offset++) {
      const oldLine = before.lines[block.before.start + offset] as number;
      const newLine = after.lines[block.after.start + offset] as number;
      const [wasCrlf, isCrlf] = [oldFlags[oldLine - 1], newFlags[newLine - 1]];
      if (wasCrlf !== undefined && isCrlf === !wasCrlf) changedLines.add(newLine);
    }
  }
  const [firstLine] = changedLines;
  if (firstLine === undefined) return undefined;
  return `${subject}, on ${pluralize(changedLines.size, 'line')} starting at line ${formatCount(firstLine)}.`;
}
