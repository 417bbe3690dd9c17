import { Braces, Plus } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import { BUDGET, MAX_CONTEXT_HANDOFFS } from '#/core/context/request.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { EmptyState } from '#/dashboard/components/ui/empty-state.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { useSelectionValidation } from '#/dashboard/features/context/api/validate-selection.ts';
import { useFollowPinUpdates } from '#/dashboard/features/context/hooks/use-follow-pin-updates.ts';
import {
  useSelectionEditor,
  type SelectionEditor,
} from '#/dashboard/features/context/hooks/use-selection-editor.ts';
import { computePreview } from '#/dashboard/features/context/utils/preview.ts';
import { useStableValue } from '#/dashboard/hooks/use-stable-value.ts';
import { useActions } from '#/dashboard/lib/actions.ts';
import type { ContextSelection } from '#/dashboard/lib/context-selection.ts';
import { BudgetControl } from './budget-control.tsx';
import { HandoffPicker } from './handoff-picker.tsx';
import { OutputPane } from './output-pane.tsx';
import { InclusionResultsContext, SelectionList } from './selection-list.tsx';

export function Composer({ selection }: { selection: ContextSelection }): ReactNode {
  const editor = useSelectionEditor(selection);
  useFollowPinUpdates(selection.records, editor);
  const [isPickerOpen, setPickerOpen] = useState(false);
  const openPicker = (): void => setPickerOpen(true);
  useActions([
    { label: 'Choose handoffs', group: 'Context', icon: Plus, keys: ['a'], run: openPicker },
  ]);

  const isEmpty = selection.records.length === 0;
  const pickerButton = (
    <Button
      icon={Plus}
      shortcut="a"
      variant={isEmpty ? 'primary' : 'secondary'}
      onClick={openPicker}
    >
      Choose handoffs
    </Button>
  );
  return (
    <>
      {isEmpty ? (
        <EmptyState icon={Braces} title="See exactly what an agent will get" actions={pickerButton}>
          Choose up to {MAX_CONTEXT_HANDOFFS} handoffs of {selection.project}, here or with “Add to
          context” in a list.
        </EmptyState>
      ) : (
        <ComposerPanes selection={selection} editor={editor} pickerButton={pickerButton} />
      )}
      {isPickerOpen && (
        <HandoffPicker selection={selection} editor={editor} onClose={() => setPickerOpen(false)} />
      )}
    </>
  );
}

interface ComposerPanesProps {
  selection: ContextSelection;
  editor: SelectionEditor;
  pickerButton: ReactNode;
}

function ComposerPanes({ selection, editor, pickerButton }: ComposerPanesProps): ReactNode {
  const { project, budget = BUDGET.default, format = 'json' } = selection;
  const records = useStableValue(selection.records);
  // The URL is updated only when a drag ends, so that each step re-renders only these panes.
  const [draftBudget, setDraftBudget] = useState<number>();
  const request = useMemo(
    () => ({ project, records, byte_budget: draftBudget ?? budget, format }),
    [project, records, draftBudget, budget, format],
  );
  const validation = useSelectionValidation({ project, records });
  const validated = validation.error ? undefined : validation.validated;
  const preview = useMemo(() => computePreview(validated, request), [validated, request]);

  function commitBudget(nextBudget: number): void {
    if (nextBudget !== budget) editor.setOptions({ budget: nextBudget });
    setDraftBudget(undefined);
  }

  return (
    <div className="flex min-h-0 flex-1 max-xl:scroll-pb-14 max-xl:flex-col max-xl:overflow-y-auto">
      <div className="flex shrink-0 flex-col gap-5 p-4 xl:w-[min(32rem,44%)] xl:overflow-y-auto">
        <BudgetControl
          budget={request.byte_budget}
          preview={preview}
          onChange={setDraftBudget}
          onCommit={commitBudget}
        />
        <Section title="In order of priority" aside={pickerButton}>
          <InclusionResultsContext
            value={preview.status === 'fitted' ? preview.fitted.inclusionResults : undefined}
          >
            <SelectionList records={records} validated={validated} editor={editor} />
          </InclusionResultsContext>
        </Section>
      </div>
      <OutputPane request={request} preview={preview} validation={validation} editor={editor} />
    </div>
  );
}
