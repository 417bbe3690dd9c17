import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { VirtualList } from '#/dashboard/components/ui/virtual-list.tsx';
import { toAbsoluteUrl } from '#/dashboard/lib/urls.ts';
import { useListNavigation, type ListNavigationOptions } from './use-list-navigation.ts';

const ROW_HEIGHT_REM = 3.75;
const END_THRESHOLD_PX = 600;

interface ListAndDetailProps<Item> extends ListNavigationOptions<Item> {
  label: string;
  renderRow: (item: Item) => ReactNode;
  getRowData?: (item: Item) => Record<`data-${string}`, string | number>;
  /** Called when the list is scrolled to its last rows. */
  onEndReached?: () => void;
  header: ReactNode;
  footer?: ReactNode;
  /** Replaces the list when `items` is empty. */
  emptyState: ReactNode;
  /** Whether the list is loaded and unfiltered. If it is also empty, it takes the full width. */
  showsAllItems: boolean;
  /** A `DetailPane` for the open item, if there is one. */
  detail: ReactNode;
  /** Replaces `detail` when no item is open. */
  placeholder: ReactNode;
}

/** A keyboard-navigable list beside its open item. A narrow window shows only one of the two. */
export function ListAndDetail<Item>(props: ListAndDetailProps<Item>): ReactNode {
  const { items, getKey, getUrl, multiSelect, detail } = props;
  const { containerRef, cursor, onRowClick, onSearchKeyDown } = useListNavigation(
    props,
    Boolean(detail),
  );
  const cursorKey = cursor.item && cursor.index >= 0 ? getKey(cursor.item) : undefined;
  const isFullWidth = props.showsAllItems && items.length === 0 && !detail;

  return (
    <div ref={containerRef} className="flex min-h-0 flex-1">
      <div
        onKeyDown={onSearchKeyDown}
        className={clsx(
          'flex min-w-0 flex-1 flex-col',
          !isFullWidth && 'md:w-[clamp(21rem,34vw,32rem)] md:flex-none md:border-r',
          detail && 'max-md:hidden',
        )}
      >
        {props.header}
        {items.length === 0 ? (
          <div
            data-pane="list"
            tabIndex={-1}
            className="flex flex-1 flex-col overflow-y-auto outline-none"
          >
            {props.emptyState}
          </div>
        ) : (
          <VirtualList
            role="listbox"
            aria-label={props.label}
            aria-multiselectable={multiSelect && true}
            aria-activedescendant={cursorKey && `row-${cursorKey}`}
            data-pane="list"
            data-action-arrows
            tabIndex={0}
            className="group/list flex-1 pane-focus aria-[activedescendant]:outline-none"
            items={items}
            getKey={getKey}
            rowHeightRem={ROW_HEIGHT_REM}
            resetKey={props.listUrl}
            scrollToKey={cursorKey}
            // Focus stays on the list, because a live update can unmount any row.
            onFocus={({ target, currentTarget }) =>
              target !== currentTarget && currentTarget.focus({ preventScroll: true })
            }
            onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
              if (scrollHeight - scrollTop - clientHeight < END_THRESHOLD_PX)
                props.onEndReached?.();
            }}
          >
            {(item, { index, style }) => {
              const isChecked = multiSelect?.checked.has(getKey(item));
              const isCursor = index === cursor.index;
              return (
                <a
                  {...props.getRowData?.(item)}
                  id={`row-${getKey(item)}`}
                  href={toAbsoluteUrl(getUrl(item))}
                  role="option"
                  tabIndex={-1}
                  draggable={false}
                  aria-selected={multiSelect?.checked.size ? isChecked : isCursor}
                  aria-posinset={index + 1}
                  aria-setsize={items.length}
                  style={style}
                  onClick={(event) => onRowClick(event, item, index)}
                  className={clsx(
                    'flex border-b contain-strict select-none',
                    isChecked ? 'bg-accent-wash' : isCursor ? 'bg-pressed' : 'hover:bg-hover',
                    isCursor &&
                      'group-focus-visible/list:shadow-[inset_2px_0_var(--color-accent-ink)]',
                  )}
                >
                  {props.renderRow(item)}
                </a>
              );
            }}
          </VirtualList>
        )}
        {props.footer}
      </div>
      {detail ||
        (!isFullWidth && <div className="flex flex-1 max-md:hidden">{props.placeholder}</div>)}
    </div>
  );
}
