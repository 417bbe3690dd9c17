import { clsx } from 'clsx';
import { UnfoldVertical } from 'lucide-react';
import { useMemo, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { mergeRanges, splitLines, type LineRange } from '#/core/snapshots/line-edits.ts';
import type { Watch } from '#/core/snapshots/snapshot.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { BAR_CLASS, CONTEXT_ROWS } from '#/dashboard/components/diff/diff-blocks.tsx';
import { revealHiddenCharacters } from '#/dashboard/components/text/revealed-text.tsx';
import { getWatchedRanges } from '#/dashboard/features/snapshots/utils/watched-lines.ts';

const PAGE_LINES = 300;
/** Later passages start folded, which bounds the first render. */
const MAX_UNFOLDED_RANGES = 12;

interface Section extends LineRange {
  isFolded: boolean;
}

/** Shows masked `text` with line numbers. Watched lines are marked, and distant lines are folded. */
export function FileText({ text, watch }: { text: string; watch: Watch | undefined }): ReactNode {
  const lines = useMemo(() => splitLines(text), [text]);
  const watchedRanges = useMemo(() => getWatchedRanges(watch), [watch]);
  if (lines.length === 0) return <p className="p-3 text-faint">The file is empty.</p>;
  return (
    <div
      className="font-mono text-xs/5 [tab-size:4]"
      style={{ '--digits': `${String(lines.length).length}ch` } as CSSProperties}
    >
      {splitIntoSections(watchedRanges, lines.length).map((section) => (
        <LineSection key={section.start} {...{ lines, section, watchedRanges }} />
      ))}
    </div>
  );
}

/** Returns sections that cover every line once, in order, even if a range exceeds `lineCount`. */
function splitIntoSections(watchedRanges: LineRange[], lineCount: number): Section[] {
  const unfoldedRanges = mergeRanges(
    watchedRanges.slice(0, MAX_UNFOLDED_RANGES).map(({ start, end }) => ({
      start: Math.max(0, start - CONTEXT_ROWS),
      end: Math.min(lineCount, end + CONTEXT_ROWS),
    })),
  );
  const sections: Section[] = [];
  let position = 0;
  for (const range of unfoldedRanges) {
    sections.push({ start: position, end: range.start, isFolded: true });
    sections.push({ ...range, isFolded: false });
    position = range.end;
  }
  sections.push({ start: position, end: lineCount, isFolded: position > 0 });
  return sections.filter(({ start, end }) => start < end);
}

interface LineSectionProps {
  lines: string[];
  section: Section;
  watchedRanges: LineRange[];
}

function LineSection({ lines, section, watchedRanges }: LineSectionProps): ReactNode {
  const isWorthFolding = section.isFolded && section.end - section.start > CONTEXT_ROWS;
  const [pageCount, setPageCount] = useState(isWorthFolding ? 0 : 1);
  const container = useRef<HTMLDivElement>(null);
  const visibleEnd = Math.min(section.end, section.start + pageCount * PAGE_LINES);
  const foldedCount = section.end - visibleEnd;

  function unfold(): void {
    // The button unmounts after its last use, so focus moves to the container first.
    if (foldedCount <= PAGE_LINES) container.current?.focus({ preventScroll: true });
    setPageCount(pageCount + 1);
  }

  return (
    <div ref={container} tabIndex={-1} className="outline-none">
      {lines.slice(section.start, visibleEnd).map((line, offset) => {
        const index = section.start + offset;
        const isWatched = watchedRanges.some(({ start, end }) => start <= index && index < end);
        return (
          <div
            key={index}
            className={clsx(
              'flex border-l-2',
              isWatched ? 'border-accent bg-accent-wash' : 'border-transparent',
            )}
          >
            <span
              aria-hidden
              className="box-content w-(--digits) shrink-0 pr-3 pl-2 text-right text-faint select-none"
            >
              {index + 1}
            </span>
            <span dir="auto" className="min-w-0 flex-1 pr-3 wrap-anywhere whitespace-pre-wrap">
              {revealHiddenCharacters(line)}
            </span>
          </div>
        );
      })}
      {foldedCount > 0 && (
        <button type="button" onClick={unfold} className={BAR_CLASS}>
          <UnfoldVertical className="size-3.5" />
          {pluralize(foldedCount, 'more line')}
        </button>
      )}
    </div>
  );
}
