import type { Pin } from '#/core/api/record.ts';
import { HANDOFF_LIMITS } from '#/core/handoffs/handoff-input.ts';
import type { TriageAction } from '#/core/handoffs/triage-actions.ts';
import { getRowStalePins } from '#/core/replica/attention.ts';
import type { Row } from '#/core/replica/row.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import type { SubmitTriage } from '#/dashboard/features/outbox/hooks/use-triage-mutation.tsx';
import {
  createSkipCheck,
  TRIAGE_COMMANDS,
  type CommandName,
} from '#/dashboard/features/triage/utils/triage-commands.ts';
import { lazyWithPreload } from '#/dashboard/lib/lazy-with-preload.tsx';
import type { StepRequest } from '#/dashboard/lib/outbox/outbox-entry.ts';
import type { Session } from '#/dashboard/lib/session/session.ts';
import { urls, type ListParams } from '#/dashboard/lib/urls.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';
import { toast } from '#/dashboard/stores/toast.ts';
import type { ReviewDecision } from './changes-dialog.tsx';
import { NoteDialog } from './note-dialog.tsx';

const ReassignDialog = lazyWithPreload(
  async () => (await import('./select-dialogs.tsx')).ReassignDialog,
);
const ExtendDialog = lazyWithPreload(
  async () => (await import('./select-dialogs.tsx')).ExtendDialog,
);
const ChangesDialog = lazyWithPreload(
  async () => (await import('./changes-dialog.tsx')).ChangesDialog,
);

export interface TriageContext {
  session: Session;
  params: ListParams;
  navigate: (url: string) => void;
  submitTriage: SubmitTriage;
  /** Called when a command with `advancesCursor` is submitted, after its dialog has closed. */
  advanceCursor: () => void;
}

/**
 * Runs the command `name`. `targets` are captured at the key press, so a live update that
 * reorders the list while a dialog is open cannot redirect the command.
 */
export async function runTriage(
  name: CommandName,
  targets: Row[],
  context: TriageContext,
): Promise<void> {
  const { session, navigate, advanceCursor, submitTriage } = context;
  const onStart = TRIAGE_COMMANDS[name].advancesCursor ? advanceCursor : undefined;
  const getSkipReason = createSkipCheck(name, targets);
  const rows = targets.filter((row) => !getSkipReason(row));
  const firstRow = rows[0] as Row;

  function submit(getAction: (row: Row) => TriageAction): Promise<void> {
    const steps = targets.map((row): StepRequest => {
      const reason = getSkipReason(row);
      const result = reason ? { outcome: 'skipped' as const, reason } : undefined;
      return { key: row.key, revision: row.revision, action: getAction(row), result };
    });
    return submitTriage(steps, { onStart });
  }

  const getChangedPins = (row: Row): (Pin & { pinned: number })[] =>
    getRowStalePins(row, session.live.replica).flatMap(({ key, pinned, current }) =>
      current === undefined ? [] : [{ key, pinned, revision: current }],
    );
  const createRepinAction = (pins: Pin[]): TriageAction => ({
    kind: 'repin',
    pins: pins.map(({ key, revision }) => ({ key, revision })),
  });

  switch (name) {
    case 'continue':
    case 'close':
    case 'mark_ready':
      await submit(() => ({ kind: name }));
      return;
    case 'send_back':
    case 'block': {
      const note = await openDialog<string>((onResolve) => (
        <NoteDialog kind={name} rows={rows} onResolve={onResolve} />
      ));
      if (note) await submit(() => ({ kind: name, note }));
      return;
    }
    case 'reassign': {
      const owner = await openDialog<string>((onResolve) => (
        <ReassignDialog rows={rows} onResolve={onResolve} />
      ));
      if (owner) await submit(() => ({ kind: name, review_owner: owner }));
      return;
    }
    case 'extend': {
      const expiry = await openDialog<string>((onResolve) => (
        <ExtendDialog rows={rows} onResolve={onResolve} />
      ));
      if (expiry) await submit(() => ({ kind: name, expires_at: expiry }));
      return;
    }
    case 'repin':
      await submit((row) => createRepinAction(getChangedPins(row)));
      return;
    case 'diff': {
      // Re-pin uses the revisions in the diff, even if a source changes while the dialog is open.
      const pins = getChangedPins(firstRow).slice(0, HANDOFF_LIMITS.evidence + 1);
      const decision = await openDialog<ReviewDecision>((onResolve) => (
        <ChangesDialog row={firstRow} pins={pins} onResolve={onResolve} />
      ));
      if (decision === 'repin') await submit(() => createRepinAction(pins));
      else if (decision) await runTriage(decision, rows, context);
      return;
    }
    case 'edit':
      return navigate(urls.edit(firstRow, context.params));
    case 'correct':
      return navigate(urls.correct(firstRow, context.params));
    case 'add_to_context':
      return addRowsToContext(rows, context);
  }
}

function addRowsToContext(rows: Row[], { session, navigate }: TriageContext): void {
  try {
    const selection = session.selectionStore.getState().addHandoffs(rows);
    toast({
      id: 'context',
      tone: 'good',
      title: `The context for ${selection.project} holds ${pluralize(selection.records.length, 'handoff')}`,
      action: { label: 'Preview', run: () => navigate(urls.context(selection)) },
    });
  } catch (error) {
    toast({
      id: 'context',
      tone: 'danger',
      title: 'Not added to the context',
      description: toDeskError(error).message,
    });
  }
}
