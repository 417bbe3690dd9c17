import { useEffect, useEffectEvent } from 'react';
import { useLocation } from 'wouter';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import type { Row } from '#/core/replica/row.ts';
import { useTriageMutation } from '#/dashboard/features/outbox/hooks/use-triage-mutation.tsx';
import { runTriage } from '#/dashboard/features/triage/components/run-triage.tsx';
import {
  getDisabledReason,
  TRIAGE_COMMANDS,
  type CommandName,
} from '#/dashboard/features/triage/utils/triage-commands.ts';
import { useActions, type Action } from '#/dashboard/lib/actions.ts';
import { useListParams } from '#/dashboard/lib/list-params.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import type { ListSelection } from './use-selection.ts';

/** Binds the command `name` to `rows`, which default to the selection. */
export type GetAction = (name: CommandName, rows?: Row[]) => Action;

/** Registers every triage command for `selection`, and returns a getter for use in buttons. */
export function useTriageActions(selection: ListSelection): GetAction {
  const session = useSession();
  const [, navigate] = useLocation();
  const params = useListParams();
  const readOnlyReason = getReadOnlyReason(session.workspace);
  const submitTriage = useTriageMutation();
  const { cursor } = selection;
  const { readRow, evidence } = selection.unreadChanges;

  function getUnreadReason(name: CommandName): string | undefined {
    if (TRIAGE_COMMANDS[name].isReadOnly || name === 'edit' || name === 'correct') return undefined;
    if (readRow) return 'This handoff changed while you had it open. Read the change first.';
    const hasUnreadEvidence = (name === 'repin' || name === 'continue') && evidence.length > 0;
    return hasUnreadEvidence ? 'Its evidence has just changed. Read the change first.' : undefined;
  }

  const getAction: GetAction = (name, targets = selection.targets) => {
    const { label, key, icon } = TRIAGE_COMMANDS[name];
    const includesCursor = targets.some((row) => row.key === cursor.item?.key);
    // An action applies to the revision that was read, so it conflicts with any later one.
    const rows = readRow
      ? targets.map((row) => (row.key === readRow.key ? readRow : row))
      : targets;
    function advanceCursor(): void {
      const targetKeys = new Set(rows.map((row) => row.key));
      selection.uncheck(targetKeys);
      if (!targetKeys.has(cursor.item?.key ?? '')) return;
      cursor.moveTo(cursor.getNeighbor(1, targetKeys) ?? cursor.getNeighbor(-1, targetKeys));
    }
    const context = { session, params, navigate, submitTriage, advanceCursor };
    return {
      label,
      group: 'Triage',
      icon,
      keys: [key],
      disabledReason:
        getDisabledReason(name, rows, readOnlyReason) ??
        (includesCursor ? getUnreadReason(name) : undefined),
      run: () => void runTriage(name, rows, context),
    };
  };

  useActions((Object.keys(TRIAGE_COMMANDS) as CommandName[]).map((name) => getAction(name)));
  useSelectUndoneRow(cursor);
  return getAction;
}

/** Moves the cursor back to the first handoff that an undo in this tab restores. */
function useSelectUndoneRow({ moveTo }: ListSelection['cursor']): void {
  const { live, outbox } = useSession();
  const selectRow = useEffectEvent((key = '') => moveTo(live.replica.rows.get(key)));
  useEffect(
    () =>
      outbox.store.subscribe(({ entries }, previous) => {
        const entry = entries.at(-1);
        const isNew = entry && !previous.entries.some(({ id }) => id === entry.id);
        if (isNew && entry.source.type === 'undo' && outbox.isOwnEntry(entry)) {
          selectRow(entry.steps[0]?.key);
        }
      }),
    [outbox],
  );
}
