import { UnfoldVertical } from 'lucide-react';
import { memo, useRef, useState, type ReactNode } from 'react';
import { pluralize } from '#/core/utils/format-count.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { getRangeSize } from './align.ts';
import type { Block, Comparison } from './compare-texts.ts';
import { compareWords } from './compare-words.ts';
import { DiffRow } from './diff-row.tsx';
import type { DiffRows } from './rows.ts';

export const CONTEXT_ROWS = 3;
/** A row of at least this many characters replaces the usual `CONTEXT_ROWS` rows of context. */
const LONG_ROW_LENGTH = 150;
const MIN_FOLDED_ROWS = 3;
const ROWS_PER_UNFOLD = 100;

export const BAR_CLASS =
  'flex w-full cursor-pointer items-center gap-2 bg-sunken px-3 py-1 text-left font-sans text-xs text-faint -outline-offset-2 hover:bg-pressed hover:text-ink';

interface BlockProps {
  comparison: Comparison;
  block: Block;
  hasLineNumbers: boolean;
}

function getLineNumber({ lines }: DiffRows, row: number): ReactNode {
  return lines[row] === lines[row - 1] ? '⋯' : lines[row];
}

export const ChangedRows = memo(function ChangedRows(props: BlockProps): ReactNode {
  const { comparison, block, hasLineNumbers } = props;
  const [before, after] = (['before', 'after'] as const).map((side) =>
    comparison[side].texts.slice(block[side].start, block[side].end),
  ) as [string[], string[]];
  return compareWords(before, after).map(({ side, index, segments }) => {
    const number = getLineNumber(comparison[side], block[side].start + index);
    const numbers: [ReactNode, ReactNode] = side === 'before' ? [number, null] : [null, number];
    return (
      <DiffRow
        key={side + index}
        side={side}
        segments={segments}
        lineNumbers={hasLineNumbers ? numbers : undefined}
      />
    );
  });
});

/** Renders the context rows at each end of an unchanged block, and folds the rest. */
export const UnchangedRows = memo(function UnchangedRows(props: BlockProps): ReactNode {
  const { comparison, block, hasLineNumbers } = props;
  const { before, after, blocks } = comparison;
  const [unfoldedCount, setUnfoldedCount] = useState(0);
  const container = useRef<HTMLDivElement>(null);
  const size = getRangeSize(block.after);
  const [isFirst, isLast] = [block === blocks[0], block === blocks.at(-1)];
  // A block between two changes unfolds from both ends.
  const unfoldedPerSide = isFirst || isLast ? unfoldedCount : unfoldedCount / 2;
  const getContextSize = (row: number): number =>
    unfoldedPerSide + ((after.texts[row]?.length ?? 0) >= LONG_ROW_LENGTH ? 1 : CONTEXT_ROWS);
  const headCount = isFirst ? 0 : getContextSize(block.after.start);
  const tailCount = isLast ? 0 : getContextSize(block.after.end - 1);
  const foldedCount = size - headCount - tailCount;

  const renderRows = (from: number, to: number): ReactNode[] =>
    after.texts.slice(block.after.start + from, block.after.start + to).map((text, index) => {
      const offset = from + index;
      const numbers: [ReactNode, ReactNode] = [
        getLineNumber(before, block.before.start + offset),
        getLineNumber(after, block.after.start + offset),
      ];
      return (
        <DiffRow
          key={offset}
          segments={[{ text, isChanged: false }]}
          lineNumbers={hasLineNumbers ? numbers : undefined}
        />
      );
    });

  function unfold(): void {
    // The button unmounts after its last use, so focus moves to the container first.
    if (foldedCount - ROWS_PER_UNFOLD < MIN_FOLDED_ROWS)
      container.current?.focus({ preventScroll: true });
    setUnfoldedCount(unfoldedCount + ROWS_PER_UNFOLD);
  }

  const [start, end] = [block.after.start + headCount, block.after.end - tailCount];
  return (
    <div ref={container} tabIndex={-1} className="outline-none">
      {foldedCount < MIN_FOLDED_ROWS ? (
        renderRows(0, size)
      ) : (
        <>
          {renderRows(0, headCount)}
          <button type="button" onClick={unfold} className={BAR_CLASS}>
            <UnfoldVertical className="size-3.5" />
            <span className="shrink-0">{describeFold(after, start, end)}</span>
            <span className="ml-auto truncate font-mono text-2xs">
              {!isLast && <RevealedText text={getSectionPath(after, block.after.end)} />}
            </span>
          </button>
          {renderRows(size - tailCount, size)}
        </>
      )}
    </div>
  );
});

function describeFold({ texts, lines }: DiffRows, start: number, end: number): string {
  const isWholeLines = (lines[end - 1] as number) - (lines[start] as number) === end - 1 - start;
  if (isWholeLines) return pluralize(end - start, 'unchanged line');
  const length = texts.slice(start, end).reduce((sum, text) => sum + text.length, 0);
  return pluralize(length, 'unchanged character');
}

const MAX_ROWS_SEARCHED = 2000;

/** Returns the Markdown heading or the JSON property path that contains `row`. */
function getSectionPath({ texts }: DiffRows, row: number): string {
  const path: string[] = [];
  let depth = texts[row]?.search(/\S|$/) ?? 0;
  for (const text of texts.slice(Math.max(0, row - MAX_ROWS_SEARCHED), row).reverse()) {
    if (/^#{1,6} /.test(text)) return text.slice(0, 120).trim();
    const [, indent = '', name] = /^( +)"(.{1,60})": (?:[[{]|""")\n/.exec(text) ?? [];
    if (name === undefined || indent.length >= depth) continue;
    path.unshift(name);
    depth = indent.length;
  }
  return path.join(' › ');
}
