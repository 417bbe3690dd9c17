import { clsx } from 'clsx';
import { Fragment, type ReactNode } from 'react';
import { revealHiddenCharacters } from '#/dashboard/components/text/revealed-text.tsx';
import type { Segment, Side } from './compare-words.ts';

const SIDE_STYLES = {
  before: { sign: '−', label: 'Removed', rowClass: 'bg-danger-wash', signClass: 'text-danger' },
  after: { sign: '+', label: 'Added', rowClass: 'bg-good-wash', signClass: 'text-good' },
};

/** Underlines a change, since colour alone is inaccessible and a strikethrough obscures digits. */
export function Changed({ side, children }: { side: Side; children: ReactNode }): ReactNode {
  return side === 'before' ? (
    <del className="rounded-xs bg-danger/20 underline decoration-danger decoration-dashed underline-offset-3">
      {children}
    </del>
  ) : (
    <ins className="rounded-xs bg-good/20 decoration-good underline-offset-3">{children}</ins>
  );
}

interface DiffRowProps {
  /** Undefined for an unchanged row. */
  side?: Side;
  /** The old and new line numbers. If omitted, the gutter is hidden. */
  lineNumbers?: [ReactNode, ReactNode];
  segments: Segment[];
}

export function DiffRow({ side, lineNumbers, segments }: DiffRowProps): ReactNode {
  const style = side && SIDE_STYLES[side];
  return (
    <div data-side={side} className={clsx('flex', style ? style.rowClass : 'text-soft')}>
      {lineNumbers?.map((number, index) => (
        <span
          key={index}
          aria-hidden
          className="box-content w-(--digits) shrink-0 pl-2 text-right font-mono text-2xs/5 text-faint select-none"
        >
          {number}
        </span>
      ))}
      <span className={clsx('w-6 shrink-0 text-center font-mono select-none', style?.signClass)}>
        <span aria-hidden>{style?.sign}</span>
        {style && <span className="sr-only">{style.label}: </span>}
      </span>
      <span dir="auto" className="min-h-5 min-w-0 flex-1 pr-3 wrap-anywhere whitespace-pre-wrap">
        {segments.map(({ text, isChanged }, index) =>
          side && isChanged ? (
            <Changed key={index} side={side}>
              {revealHiddenCharacters(
                text.replace('\r', '␍').replace('\n', text.trim() ? '' : '↵'),
              )}
            </Changed>
          ) : (
            <Fragment key={index}>{revealHiddenCharacters(text.replace(/\r?\n$/, ''))}</Fragment>
          ),
        )}
      </span>
    </div>
  );
}
