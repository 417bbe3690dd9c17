import { compileSearchPatterns, matchesAll } from '#/core/utils/search.ts';
import { getRegisteredActions, runAction, type Action } from '#/dashboard/lib/actions.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';
import { SelectDialog, type SelectOption } from './ui/select-dialog.tsx';

/** Captures the actions on opening, so that they apply to the handoff selected at that time. */
export function showPalette(): void {
  const actions = getRegisteredActions()
    .filter(({ isNavigation }) => !isNavigation)
    .sort((a, b) => Number(Boolean(a.disabledReason)) - Number(Boolean(b.disabledReason)));

  function choicesFor(query: string): SelectOption<Action>[] {
    const patterns = compileSearchPatterns(query);
    return actions
      .filter(({ label }) => matchesAll(patterns, label))
      .map((action) => ({
        value: action,
        label: action.label,
        icon: action.icon,
        shortcut: action.keys?.[0],
        note: action.disabledReason,
        isOff: Boolean(action.disabledReason),
      }));
  }

  void openDialog<Action>((resolve) => (
    <SelectDialog
      title="Command palette"
      placeholder="Type a command…"
      getOptions={choicesFor}
      onResolve={resolve}
    />
  )).then((action) => action && runAction(action));
}
