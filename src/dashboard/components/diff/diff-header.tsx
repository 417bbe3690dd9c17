import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatCount, pluralize } from '#/core/utils/format-count.ts';
import { IconButton } from '#/dashboard/components/ui/button.tsx';
import type { Comparison } from './compare-texts.ts';

interface DiffHeaderProps {
  comparison: Comparison;
  changeCount: number;
  /** `changeIndex` is zero-based. */
  onGoTo: (changeIndex: number) => void;
}

/** The header is sticky, so that the change count reveals changes outside the viewport. */
export function DiffHeader({ comparison, changeCount, onGoTo }: DiffHeaderProps): ReactNode {
  const [currentIndex, setCurrentIndex] = useState(0);
  function goToChange(index: number): void {
    setCurrentIndex(index);
    onGoTo(index);
  }
  return (
    <div className="sticky top-0 z-1 flex h-7 items-center border-b bg-surface pr-1 pl-3 font-sans text-2xs text-faint tabular-nums">
      <p className="flex-1 truncate">
        <span className="font-medium text-good">
          {pluralize(comparison.addedLineCount, 'line')} added
        </span>
        ,{' '}
        <span className="font-medium text-danger">
          {formatCount(comparison.removedLineCount)} removed
        </span>
      </p>
      {changeCount > 1 && (
        <>
          <p aria-live="polite" className="px-1">
            Change {formatCount(currentIndex + 1)} of {formatCount(changeCount)}
          </p>
          <IconButton
            icon={ChevronUp}
            label="Previous change"
            className="h-6!"
            onClick={() => goToChange(Math.max(currentIndex - 1, 0))}
          />
          <IconButton
            icon={ChevronDown}
            label="Next change"
            className="h-6!"
            onClick={() => goToChange(Math.min(currentIndex + 1, changeCount - 1))}
          />
        </>
      )}
    </div>
  );
}
