import { clsx } from 'clsx';
import {
  Fragment,
  useLayoutEffect,
  useRef,
  useState,
  type ComponentProps,
  type CSSProperties,
  type ReactNode,
} from 'react';
import { flushSync } from 'react-dom';

const PX_PER_REM = parseFloat(getComputedStyle(document.documentElement).fontSize) || 16;
/** Extra rows outside the viewport, because the browser scrolls one frame before React renders. */
const OVERSCAN = { above: 3, below: 2 };
const MAX_ANCHOR_CANDIDATES = 10;

interface VirtualListProps<Item> extends Omit<ComponentProps<'div'>, 'children' | 'ref'> {
  items: readonly Item[];
  getKey: (item: Item) => string;
  rowHeightRem: number;
  /** When this changes, the item with this key is scrolled into view. */
  scrollToKey?: string;
  /** When this changes, the list scrolls to the top. */
  resetKey?: unknown;
  /** Must apply `style` to its outermost element. */
  children: (item: Item, position: { index: number; style: CSSProperties }) => ReactNode;
}

/**
 * Renders only the visible rows, because a workspace can have 100,000 of them. It is not a library
 * because rows have a fixed height, and because the visible rows must stay in position when a live
 * update inserts or removes rows above them.
 */
export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { items, getKey, rowHeightRem, scrollToKey, resetKey, children, onScroll, ...rest } = props;
  const height = rowHeightRem * PX_PER_REM;
  const scrollRef = useRef<HTMLDivElement>(null);
  const [topIndex, setTopIndex] = useState(0);
  const [viewportHeight, setViewportHeight] = useState(window.innerHeight);

  useLayoutEffect(() => {
    const element = scrollRef.current as HTMLDivElement;
    // A hidden list has a height of 0, but its rows must be rendered when it is shown again.
    const observer = new ResizeObserver(() =>
      setViewportHeight(element.clientHeight || window.innerHeight),
    );
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const previousRef = useRef({ items, resetKey, scrollToKey: undefined as string | undefined });
  useLayoutEffect(() => {
    const element = scrollRef.current as HTMLDivElement;
    const previous = previousRef.current;
    if (previous.resetKey !== resetKey) {
      if (topIndex > 0) element.scrollTop = 0;
    } else if (previous.items !== items && topIndex > 0) {
      element.scrollTop += getIndexShift(topIndex, previous.items, items) * height;
    }
    const isNewKey = scrollToKey !== undefined && scrollToKey !== previous.scrollToKey;
    const index = isNewKey ? items.findIndex((item) => getKey(item) === scrollToKey) : -1;
    if (index >= 0) {
      const minScrollTop = Math.max(element.scrollTop, (index + 1) * height - element.clientHeight);
      element.scrollTop = Math.min(minScrollTop, index * height);
    }
    // An item that has not loaded yet is looked up again when `items` changes.
    const isMissing = isNewKey && index < 0;
    previousRef.current = { items, resetKey, scrollToKey: isMissing ? undefined : scrollToKey };
    if (index >= 0 || topIndex > 0) setTopIndex(Math.ceil(element.scrollTop / height));
  }, [items, scrollToKey, resetKey, getKey, height, topIndex]);

  const rowCount =
    Math.min(topIndex, OVERSCAN.above) + Math.ceil(viewportHeight / height) + OVERSCAN.below;
  const startIndex = Math.max(0, Math.min(topIndex - OVERSCAN.above, items.length - rowCount));
  return (
    <div
      ref={scrollRef}
      {...rest}
      className={clsx('min-h-0 overflow-y-auto [overflow-anchor:none]', rest.className)}
      onScroll={(event) => {
        // Rendering in the same frame keeps a fast scroll from showing a gap.
        flushSync(() => setTopIndex(Math.ceil(event.currentTarget.scrollTop / height)));
        onScroll?.(event);
      }}
    >
      <div role="presentation" className="relative" style={{ height: items.length * height }}>
        {items.slice(startIndex, startIndex + rowCount).map((item, offset) => {
          const index = startIndex + offset;
          const top = index * height;
          const style = { position: 'absolute', insetInline: 0, top, height } as const;
          return <Fragment key={getKey(item)}>{children(item, { index, style })}</Fragment>;
        })}
      </div>
    </div>
  );
}

/** Returns how far the first unchanged item at or after `start` moved from `before` to `after`. */
function getIndexShift<Item>(
  start: number,
  before: readonly Item[],
  after: readonly Item[],
): number {
  for (const [offset, item] of before.slice(start, start + MAX_ANCHOR_CANDIDATES).entries()) {
    const index = after.indexOf(item);
    if (index >= 0) return index - (start + offset);
  }
  return 0;
}
