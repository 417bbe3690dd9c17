import { CheckSquare } from 'lucide-react';
import {
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type MouseEvent,
  type RefObject,
} from 'react';
import { useLocation } from 'wouter';
import { useActions, type Action } from '#/dashboard/lib/actions.ts';
import { isComposing } from '#/dashboard/lib/keyboard.ts';
import { isSplitLayout } from './panes.tsx';

/** The current position in a list, which `j` and `k` move. */
export interface ListCursor<Item> {
  /** The item stays current while it is open, even if it no longer matches the list's filter. */
  item?: Item;
  /** The index of `item` in the list, or -1. */
  index: number;
  getNeighbor: (direction: 1 | -1) => Item | undefined;
  moveTo: (item: Item) => void;
}

/** The items that are checked for a bulk action. */
export interface MultiSelect<Item> {
  checked: ReadonlyMap<string, Item>;
  check: (items: readonly Item[]) => void;
  toggle: (item: Item) => void;
  clear: () => void;
}

export interface ListNavigationOptions<Item> {
  items: readonly Item[];
  getKey: (item: Item) => string;
  getUrl: (item: Item) => string;
  /** The URL of the list with its current filter and no item open. */
  listUrl: string;
  /** Where Escape navigates when no item is open. */
  clearSearchUrl?: string;
  /** Whether `items` still belong to the previous search query. */
  isSearching?: boolean;
  openKey: string | undefined;
  /** Replaces the default cursor, which follows the open item. */
  cursor?: ListCursor<Item>;
  multiSelect?: MultiSelect<Item>;
}

interface ListNavigation<Item> {
  containerRef: RefObject<HTMLDivElement | null>;
  cursor: ListCursor<Item>;
  onRowClick: (event: MouseEvent, item: Item, index: number) => void;
  onSearchKeyDown: (event: KeyboardEvent) => void;
}

const NAVIGATION = { group: 'List', isNavigation: true };

/** Registers the keyboard shortcuts of `ListAndDetail`, and returns its event handlers. */
export function useListNavigation<Item>(
  options: ListNavigationOptions<Item>,
  isOpen: boolean,
): ListNavigation<Item> {
  const { items, getUrl, listUrl, clearSearchUrl, isSearching, multiSelect } = options;
  const [, navigate] = useLocation();
  const [containerRef, focusPane] = usePaneFocus();
  const cursor = useCursor(options);

  function moveCursor(direction: 1 | -1, { extendSelection = false } = {}): void {
    // After Escape has closed an item, the first move reopens it, so that it is not skipped.
    const shouldReopen = !isOpen && !extendSelection && cursor.index >= 0 && isSplitLayout();
    const next = shouldReopen ? cursor.item : cursor.getNeighbor(direction);
    if (!next) return;
    if (extendSelection) multiSelect?.check(cursor.item ? [cursor.item, next] : [next]);
    cursor.moveTo(next);
    focusPane('list');
  }

  function openItem(): void {
    const item = cursor.item ?? items[0];
    if (item && !isOpen) navigate(getUrl(item));
    focusPane('detail');
  }

  function goBack(): void {
    if (multiSelect?.checked.size) return multiSelect.clear();
    // Escape in the detail pane only returns focus to the list, if the list is visible beside it.
    const isInDetail = isSplitLayout() && document.activeElement?.closest('[data-column=detail]');
    if (isOpen && !isInDetail) navigate(listUrl);
    else if (!isOpen && clearSearchUrl) navigate(clearSearchUrl);
    focusPane('list');
  }

  const getSelectActions = ({ check, toggle }: MultiSelect<Item>): Action[] => [
    { ...NAVIGATION, label: 'Select', keys: ['x'], run: () => cursor.item && toggle(cursor.item) },
    {
      ...NAVIGATION,
      label: 'Select downward',
      keys: ['Shift+j'],
      run: () => moveCursor(1, { extendSelection: true }),
    },
    {
      ...NAVIGATION,
      label: 'Select upward',
      keys: ['Shift+k'],
      run: () => moveCursor(-1, { extendSelection: true }),
    },
    {
      group: 'List',
      label: 'Select all',
      icon: CheckSquare,
      keys: ['Shift+x'],
      run: () => check(items),
    },
  ];
  const backLabel = multiSelect ? 'Back, or clear the selection' : 'Back';
  useActions([
    { ...NAVIGATION, label: 'Next', keys: ['j', 'ArrowDown'], run: () => moveCursor(1) },
    { ...NAVIGATION, label: 'Previous', keys: ['k', 'ArrowUp'], run: () => moveCursor(-1) },
    { ...NAVIGATION, label: 'Open', keys: ['Enter'], run: openItem },
    { ...NAVIGATION, label: backLabel, keys: ['Escape'], run: goBack },
    ...(multiSelect ? getSelectActions(multiSelect) : []),
  ]);

  function onRowClick(event: MouseEvent, item: Item, index: number): void {
    // Rows are links, so the browser opens a modified click in a new tab.
    if (event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (multiSelect && event.shiftKey) {
      const anchor = cursor.index < 0 ? index : cursor.index;
      multiSelect.check(items.slice(Math.min(anchor, index), Math.max(anchor, index) + 1));
    } else if ((event.target as Element).closest('[data-check]')) {
      multiSelect?.toggle(item);
    } else {
      navigate(getUrl(item));
      focusPane('list');
    }
  }

  function onSearchKeyDown(event: KeyboardEvent): void {
    const isInSearch = (event.target as Element).matches('[type=search]') && !isComposing(event);
    if (!isInSearch || !['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return;
    event.preventDefault();
    if (event.key !== 'Escape' && items[0] && !isSearching) cursor.moveTo(items[0]);
    focusPane('list');
  }

  return { containerRef, cursor, onRowClick, onSearchKeyDown };
}

function useCursor<Item>(options: ListNavigationOptions<Item>): ListCursor<Item> {
  const { cursor, items, getKey, getUrl, openKey } = options;
  const [, navigate] = useLocation();
  const index = useMemo(
    () => cursor?.index ?? (openKey ? items.findIndex((item) => getKey(item) === openKey) : -1),
    [cursor?.index, items, getKey, openKey],
  );
  return (
    cursor ?? {
      item: items[index],
      index,
      getNeighbor: (direction) => items[index < 0 ? 0 : index + direction],
      moveTo: (item) => navigate(getUrl(item), { replace: index >= 0 }),
    }
  );
}

type Pane = 'list' | 'detail';

/** Focuses a pane after the next render, because until then it may be hidden or unmounted. */
function usePaneFocus(): [RefObject<HTMLDivElement | null>, (pane: Pane) => void] {
  const containerRef = useRef<HTMLDivElement>(null);
  const [request, setRequest] = useState<{ pane: Pane }>();
  useLayoutEffect(() => {
    if (!request) return;
    const findPane = (pane: Pane): HTMLElement | null | undefined =>
      containerRef.current?.querySelector(`[data-pane=${pane}]`);
    // In a narrow window, an open detail pane hides the list.
    const onlyVisiblePane = isSplitLayout() ? undefined : findPane('detail');
    (onlyVisiblePane ?? findPane(request.pane))?.focus({ preventScroll: true });
  }, [request]);
  return [containerRef, (pane) => setRequest({ pane })];
}
