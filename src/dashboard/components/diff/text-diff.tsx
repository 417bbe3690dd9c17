import { clsx } from 'clsx';
import { ChevronsDown } from 'lucide-react';
import { useCallback, useMemo, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { pluralize } from '#/core/utils/format-count.ts';
import { Loading } from '#/dashboard/components/ui/spinner.tsx';
import { useIncrementalResult } from '#/dashboard/hooks/use-incremental-result.ts';
import { compareTexts, type Block, type Comparison } from './compare-texts.ts';
import { BAR_CLASS, ChangedRows, CONTEXT_ROWS, UnchangedRows } from './diff-blocks.tsx';
import { DiffHeader } from './diff-header.tsx';
import { DiffNote } from './diff-note.tsx';
import { describeLineEndingChange } from './line-ending-change.ts';

/** The approximate number of wrapped lines that each "Show more" adds. */
const PAGE_LINES = 200;
const CHARACTERS_PER_LINE = 80;

/** Keeps a block in the DOM, but skips its layout until it nears the viewport. */
const LAZY_LAYOUT_CLASS = '[contain-intrinsic-block-size:auto_8rem] [content-visibility:auto]';

/** `field` omits the line numbers and the header, and `code` uses a monospace font. */
type DiffKind = 'text' | 'code' | 'field';

export function TextDiff(props: { before: string; after: string; kind: DiffKind }): ReactNode {
  const { before, after, kind } = props;
  const result = useIncrementalResult(
    useCallback(() => computeDiff(before, after), [before, after]),
  );
  if (!result) return <Loading>Comparing…</Loading>;
  return (
    <>
      {result.lineEndingChange && <DiffNote>{result.lineEndingChange}</DiffNote>}
      <DiffBlocks comparison={result.comparison} kind={kind} />
    </>
  );
}

/** Line endings are reported separately, because converting them would mark every line as changed. */
function* computeDiff(
  before: string,
  after: string,
): Generator<void, { comparison: Comparison; lineEndingChange?: string }> {
  const comparison = yield* compareTexts(
    before.replaceAll('\r\n', '\n'),
    after.replaceAll('\r\n', '\n'),
  );
  return { comparison, lineEndingChange: describeLineEndingChange(before, after, comparison) };
}

function DiffBlocks({ comparison, kind }: { comparison: Comparison; kind: DiffKind }): ReactNode {
  const { blocks, before, after } = comparison;
  const [pageCount, setPageCount] = useState(1);
  const [maxVisitedIndex, setMaxVisitedIndex] = useState(0);
  const container = useRef<HTMLDivElement>(null);
  const changeCount = useMemo(() => blocks.filter(({ isChange }) => isChange).length, [blocks]);
  const visibleBlocks = blocks.slice(0, countVisibleBlocks(comparison, pageCount));
  const visibleChangeCount = visibleBlocks.filter(({ isChange }) => isChange).length;
  // `scrollIntoView` needs the real height of each block above its target. Every second block is a
  // change.
  const eagerBlockCount = 2 * (maxVisitedIndex + 2);
  const lastLine = Math.max(before.lines.at(-1) ?? 0, after.lines.at(-1) ?? 0);

  function goToChange(changeIndex: number): void {
    flushSync(() => {
      if (changeIndex >= visibleChangeCount) setPageCount(pageCount + 1);
      setMaxVisitedIndex(Math.max(maxVisitedIndex, changeIndex));
    });
    const element = container.current?.querySelectorAll('[data-change]')[changeIndex];
    element?.scrollIntoView({ block: 'nearest' });
  }

  function showMore(): void {
    // The button unmounts after its last use, so focus moves to the container first.
    if (countVisibleBlocks(comparison, pageCount + 1) === blocks.length) {
      container.current?.focus({ preventScroll: true });
    }
    setPageCount(pageCount + 1);
  }

  return (
    <div
      ref={container}
      tabIndex={-1}
      className={clsx('[tab-size:4] outline-none', kind === 'code' && 'font-mono text-xs/5')}
      style={{ '--digits': `${String(lastLine).length}ch` } as CSSProperties}
    >
      {kind !== 'field' && (
        <DiffHeader comparison={comparison} changeCount={changeCount} onGoTo={goToChange} />
      )}
      {visibleBlocks.map((block, index) => {
        const props = { comparison, block, hasLineNumbers: kind !== 'field' };
        return (
          <div
            key={index}
            data-change={block.isChange || undefined}
            className={clsx('scroll-my-20', index >= eagerBlockCount && LAZY_LAYOUT_CLASS)}
          >
            {block.isChange ? <ChangedRows {...props} /> : <UnchangedRows {...props} />}
          </div>
        );
      })}
      {changeCount > visibleChangeCount && (
        <button
          type="button"
          onClick={showMore}
          className={clsx(BAR_CLASS, 'py-2 font-medium text-accent-ink!')}
        >
          <ChevronsDown className="size-3.5" />
          Show more: {pluralize(changeCount - visibleChangeCount, 'change')} to go
        </button>
      )}
    </div>
  );
}

/** Returns how many blocks fill `pageCount` pages. The first hidden block is always a change. */
function countVisibleBlocks(comparison: Comparison, pageCount: number): number {
  let lineCount = 0;
  const next = comparison.blocks.findIndex((block) => {
    if (block.isChange && lineCount >= pageCount * PAGE_LINES) return true;
    lineCount += estimateLineCount(comparison, block);
    return false;
  });
  return next < 0 ? comparison.blocks.length : next;
}

function estimateLineCount({ before, after }: Comparison, block: Block): number {
  const { start, end } = block.after;
  const rows = block.isChange
    ? [
        ...before.texts.slice(block.before.start, block.before.end),
        ...after.texts.slice(start, end),
      ]
    : after.texts.slice(start, Math.min(end, start + 2 * CONTEXT_ROWS));
  // The estimate is capped at half a page, so that each page adds at least one block.
  const height = rows.reduce((sum, row) => sum + Math.ceil(row.length / CHARACTERS_PER_LINE), 0);
  return Math.min(height, PAGE_LINES / 2);
}
