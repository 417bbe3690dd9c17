import { clsx } from 'clsx';
import { ChevronsDown } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { pluralize } from '#/core/utils/format-count.ts';
import { BAR_CLASS } from '#/dashboard/components/diff/diff-blocks.tsx';

const PAGE_SIZE = 200;

interface PagedListProps<Item> {
  label: string;
  /** The singular name of an item. */
  noun: string;
  items: readonly Item[];
  initialCount: number;
  className?: string;
  children: (item: Item, index: number) => ReactNode;
}

/** Renders the first `initialCount` items, and further pages on request. */
export function PagedList<Item>(props: PagedListProps<Item>): ReactNode {
  const { label, noun, items, initialCount, className, children } = props;
  const [count, setCount] = useState(initialCount);
  const list = useRef<HTMLUListElement>(null);
  const hiddenCount = items.length - count;

  function showMore(): void {
    // The button unmounts after its last use, so focus moves to the list first.
    if (hiddenCount <= PAGE_SIZE) list.current?.focus({ preventScroll: true });
    setCount(count + PAGE_SIZE);
  }

  return (
    <>
      <ul ref={list} tabIndex={-1} aria-label={label} className={clsx('outline-none', className)}>
        {items.slice(0, count).map(children)}
      </ul>
      {hiddenCount > 0 && (
        <button type="button" onClick={showMore} className={clsx(BAR_CLASS, 'py-1.5')}>
          <ChevronsDown className="size-3.5" />
          Show more: {pluralize(hiddenCount, noun)} to go
        </button>
      )}
    </>
  );
}
