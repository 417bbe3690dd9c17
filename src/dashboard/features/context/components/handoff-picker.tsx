import { useMemo, useState, type KeyboardEvent, type ReactNode } from 'react';
import { MAX_CONTEXT_HANDOFFS } from '#/core/context/request.ts';
import { isClosed } from '#/core/handoffs/handoff.ts';
import { compileFilter } from '#/core/replica/row-filter.ts';
import type { Row } from '#/core/replica/row.ts';
import { formatCount } from '#/core/utils/format-count.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { SearchBox } from '#/dashboard/components/ui/search-box.tsx';
import type { SelectionEditor } from '#/dashboard/features/context/hooks/use-selection-editor.ts';
import { AttentionBadges } from '#/dashboard/features/handoffs/components/attention-badge.tsx';
import { HandoffLine } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import type { ContextSelection } from '#/dashboard/lib/context-selection.ts';
import { getListKey } from '#/dashboard/lib/keyboard.ts';
import { useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useRows } from '#/dashboard/lib/replica/use-rows.ts';

const MAX_RESULTS = 50;

interface HandoffPickerProps {
  selection: ContextSelection;
  editor: SelectionEditor;
  onClose: () => void;
}

export function HandoffPicker({
  selection: { project, records },
  editor,
  onClose,
}: HandoffPickerProps): ReactNode {
  const [query, setQuery] = useState('');
  const { rows } = useRows(useMemo(() => ({ project }), [project]));
  const results = useMemo(() => findFirstMatches(rows, query), [rows, query]);
  const isComplete = useReplica((replica) => replica.isComplete);
  const closedCount = useReplica(
    ({ counts }) => counts.byProject.get(project)?.byStatus.get('closed') ?? 0,
  );
  const isFull = records.length >= MAX_CONTEXT_HANDOFFS;

  function getStatusMessage(): string | undefined {
    if (!isComplete) return 'Still loading the workspace…';
    if (results.length === MAX_RESULTS) {
      return `These are the newest ${MAX_RESULTS}. Search for others.`;
    }
    if (results.length > 0) return undefined;
    return query ? 'Nothing matches.' : 'This project has no open handoffs.';
  }

  return (
    <Dialog
      size="md"
      title={`Choose from ${project}`}
      onClose={onClose}
      actions={
        <>
          <p role="status" className="mr-auto self-center text-faint tabular-nums">
            {records.length} selected ({MAX_CONTEXT_HANDOFFS} at most)
            {isFull && ', the most a context holds'}
          </p>
          <Button size="md" variant="primary" onClick={onClose}>
            Done
          </Button>
        </>
      }
    >
      <div onKeyDown={(event) => handleListKeyDown(event, onClose)}>
        <SearchBox
          data-autofocus
          label="Search this project"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {closedCount > 0 && (
          <p className="mt-2 text-xs text-faint">
            Agents do not receive closed handoffs.{' '}
            {!query.trim() &&
              `${formatCount(closedCount)} ${closedCount === 1 ? 'is' : 'are'} hidden until you search.`}
          </p>
        )}
        <div className="-mx-2 mt-2 h-[min(20rem,45dvh)] overflow-y-auto">
          {results.map((row) => {
            const isSelected = records.some(({ key }) => key === row.key);
            const isDisabled = isFull && !isSelected;
            return (
              <label
                key={row.key}
                className="grid min-h-9 cursor-pointer grid-cols-[auto_minmax(0,1fr)] content-center items-center gap-x-2.5 rounded-md px-2 py-1 hover:bg-hover has-focus-visible:bg-pressed sm:grid-cols-[auto_minmax(0,1fr)_auto] touch:min-h-11"
              >
                <input
                  type="checkbox"
                  checked={isSelected}
                  disabled={isDisabled}
                  onChange={() => (isSelected ? editor.remove(row.key) : editor.add(row))}
                />
                <HandoffLine row={row} />
                <span className="flex gap-1 empty:hidden max-sm:col-start-2 max-sm:mt-0.5 max-sm:flex-wrap max-sm:pl-6">
                  <AttentionBadges row={row} />
                </span>
              </label>
            );
          })}
          <p role="status" className="p-4 text-center text-faint empty:p-0">
            {getStatusMessage()}
          </p>
        </div>
      </div>
    </Dialog>
  );
}

/** Omits closed handoffs unless `query` is set, because agents never receive them. */
function findFirstMatches(rows: Row[], query: string): Row[] {
  const isMatch = query.trim() ? compileFilter({ q: query }) : (row: Row) => !isClosed(row.handoff);
  const results: Row[] = [];
  for (const row of rows) if (isMatch(row) && results.push(row) === MAX_RESULTS) break;
  return results;
}

/** Arrow keys move focus between the search box and the rows. Enter on a row calls `onDone`. */
function handleListKeyDown(event: KeyboardEvent<HTMLElement>, onDone: () => void): void {
  const step = getListKey(event);
  if (!step) return;
  event.preventDefault();
  const inputs = [...event.currentTarget.querySelectorAll<HTMLElement>('input:enabled')];
  const index = inputs.indexOf(event.target as HTMLElement);
  if (step !== 'choose') inputs[index + step]?.focus();
  else if (index === 0) inputs[1]?.focus();
  else onDone();
}
