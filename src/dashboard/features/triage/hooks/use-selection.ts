import { useEffect, useMemo, useState } from 'react';
import { useLocation } from 'wouter';
import { useShallow } from 'zustand/react/shallow';
import type { Row } from '#/core/replica/row.ts';
import { findSortedIndex } from '#/core/replica/sorted-rows.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { isSplitLayout } from '#/dashboard/components/layout/panes.tsx';
import type { ListCursor, MultiSelect } from '#/dashboard/components/layout/use-list-navigation.ts';
import { useReplica, useRow } from '#/dashboard/lib/replica/use-replica.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { urls, type ListParams } from '#/dashboard/lib/urls.ts';
import { DISABLED_REASON_TOAST_ID, dismissToast, toast } from '#/dashboard/stores/toast.ts';
import { useUnreadChanges, type UnreadChanges } from './use-unread-changes.ts';

interface HandoffCursor extends ListCursor<Row> {
  getNeighbor: (direction: 1 | -1, skippedKeys?: ReadonlySet<string>) => Row | undefined;
  /** An undefined `row` closes the detail pane. */
  moveTo: (row: Row | undefined) => void;
}

/** The cursor and the checked rows. Both are tracked by key, because live updates reorder rows. */
export interface ListSelection extends MultiSelect<Row> {
  /** The rows in display order. */
  rows: readonly Row[];
  cursor: HandoffCursor;
  /** The rows that a command applies to: the checked rows, or else the cursor's row. */
  targets: Row[];
  /** Changes to the cursor's handoff that the reviewer has yet to acknowledge. */
  unreadChanges: UnreadChanges;
  uncheck: (keys: ReadonlySet<string>) => void;
}

const MAX_CHECKED = 1000;
const NO_CHECKED_ROWS: ListSelection['checked'] = new Map();

export function useSelection(
  matchingRows: Row[],
  params: ListParams,
  openKey?: string,
): ListSelection {
  const { outbox } = useSession();
  const [, navigate] = useLocation();
  const [state, setState] = useState({ params, cursorKey: openKey, checked: NO_CHECKED_ROWS });
  if (state.params !== params) setState({ params, cursorKey: openKey, checked: NO_CHECKED_ROWS });
  else if (openKey && openKey !== state.cursorKey) setState({ ...state, cursorKey: openKey });

  const cursorRow = useRow(openKey ?? state.cursorKey ?? '');
  const { rows, index, anchorIndex } = useAnchoredRows(matchingRows, cursorRow, params);
  const { checked } = state;
  // Beside the "No handoff is open" placeholder, commands must not apply to the cursor's row.
  const isCursorActive = cursorRow && (openKey || (index >= 0 && !isSplitLayout()));
  const unreadChanges = useUnreadChanges(isCursorActive ? cursorRow : undefined);
  useEffect(() => dismissToast(DISABLED_REASON_TOAST_ID), [cursorRow?.key, unreadChanges.readRow]);
  const setChecked = (rows: Row[]): void =>
    setState((previous) => ({ ...previous, checked: new Map(rows.map((row) => [row.key, row])) }));

  // A checked row may be off screen. Unless only this tab has written it since, it keeps the
  // revision that was checked, so that a command conflicts instead of overwriting an unseen change.
  const checkedRows = useReplica(
    useShallow((replica) =>
      [...checked.values()].map((checkedRow) => {
        const row = replica.rows.get(checkedRow.key);
        return row?.revision === outbox.skipOwnRevisions(checkedRow) ? row : checkedRow;
      }),
    ),
  );

  function check(addedRows: readonly Row[]): void {
    const allRows = [...checked.values(), ...addedRows.filter(({ key }) => !checked.has(key))];
    setChecked(allRows.slice(0, MAX_CHECKED));
    if (allRows.length <= MAX_CHECKED) return;
    toast({
      title: `Selected the first ${formatCount(MAX_CHECKED)}, the most that one action takes`,
    });
  }

  function uncheck(keys: ReadonlySet<string>): void {
    setChecked([...checked.values()].filter(({ key }) => !keys.has(key)));
  }

  function moveTo(row: Row | undefined): void {
    setState((previous) => ({ ...previous, cursorKey: row?.key }));
    // In a narrow window, opening the row would hide the list, so only the cursor moves.
    if (!openKey && !(row && isSplitLayout())) return;
    navigate(row ? urls.handoff(row, params) : urls.list(params), { replace: Boolean(openKey) });
  }

  function getNeighbor(direction: 1 | -1, skippedKeys?: ReadonlySet<string>): Row | undefined {
    if (!cursorRow) return rows[0];
    // If the cursor's row has left the list, its successor now has its index.
    let nextIndex = index < 0 && direction > 0 ? anchorIndex : anchorIndex + direction;
    while (skippedKeys?.has(rows[nextIndex]?.key ?? '')) nextIndex += direction;
    return rows[nextIndex];
  }

  return {
    rows,
    cursor: { item: cursorRow, index, getNeighbor, moveTo },
    checked,
    targets: checked.size > 0 ? checkedRows : isCursorActive ? [cursorRow] : [],
    unreadChanges,
    check,
    uncheck,
    toggle: (row) => (checked.has(row.key) ? uncheck(new Set([row.key])) : check([row])),
    clear: () => setChecked([]),
  };
}

/**
 * Keeps the cursor's row at its index until the cursor leaves it, although a write changes its
 * sort position. `anchorIndex` is that index, even if the row no longer matches the filter.
 */
function useAnchoredRows(
  rows: Row[],
  cursorRow: Row | undefined,
  params: ListParams,
): { rows: Row[]; index: number; anchorIndex: number } {
  const [anchor, setAnchor] = useState({ row: cursorRow, params });
  const isAnchorCurrent = anchor.row?.key === cursorRow?.key && anchor.params === params;
  if (!isAnchorCurrent) setAnchor({ row: cursorRow, params });
  const anchorRow = isAnchorCurrent ? anchor.row : cursorRow;

  return useMemo(() => {
    if (!cursorRow || !anchorRow) return { rows, index: -1, anchorIndex: 0 };
    const sortedIndex = findSortedIndex(cursorRow, rows, params.sort);
    const anchorIndex = findSortedIndex(anchorRow, rows, params.sort);
    if (rows[sortedIndex] !== cursorRow) return { rows, index: -1, anchorIndex };
    const index = sortedIndex < anchorIndex ? anchorIndex - 1 : anchorIndex;
    const displayedRows =
      index === sortedIndex ? rows : rows.toSpliced(sortedIndex, 1).toSpliced(index, 0, cursorRow);
    return { rows: displayedRows, index, anchorIndex: index };
  }, [rows, cursorRow, anchorRow, params.sort]);
}
