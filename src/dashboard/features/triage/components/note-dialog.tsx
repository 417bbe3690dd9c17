import { useState, type ReactNode } from 'react';
import { validateTriageAction } from '#/core/handoffs/triage-actions.ts';
import { getRowHandoff, type Row } from '#/core/replica/row.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Field, Textarea } from '#/dashboard/components/ui/field.tsx';
import { Notice } from '#/dashboard/components/ui/notice.tsx';
import { HandoffLines } from '#/dashboard/features/handoffs/components/handoff-line.tsx';
import { TRIAGE_COMMANDS } from '#/dashboard/features/triage/utils/triage-commands.ts';
import { getNoteDraftName, readNoteDraft } from '#/dashboard/lib/drafts/note-drafts.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import type { ResolveDialog } from '#/dashboard/stores/dialogs.ts';

const PROMPTS = { send_back: 'What should change?', block: 'What is it waiting for?' };

interface NoteDialogProps {
  kind: keyof typeof PROMPTS;
  rows: Row[];
  onResolve: ResolveDialog<string>;
}

export function NoteDialog({ kind, rows, onResolve }: NoteDialogProps): ReactNode {
  const { drafts, workspace, live } = useSession();
  const keys = rows.map(({ key }) => key);
  const draftName = getNoteDraftName(keys);
  const [note, setNote] = useState(() => readNoteDraft(drafts, keys) ?? '');
  const [isDraftSaved, setDraftSaved] = useState(true);
  const [error, setError] = useState<string>();

  function updateNote(text: string): void {
    setNote(text);
    setError(undefined);
    if (text) setDraftSaved(drafts.write(draftName, text));
    else drafts.remove(draftName);
  }

  function submitNote(): void {
    const context = {
      actor: workspace.principal.actor,
      now: Date.now(),
      revisions: live.replica.revisions,
    };
    try {
      for (const handoff of rows.map(getRowHandoff))
        if (handoff) validateTriageAction({ kind, note }, handoff, context);
      onResolve(note);
    } catch (validationError) {
      setError(toDeskError(validationError).message);
    }
  }

  return (
    <Dialog
      title={TRIAGE_COMMANDS[kind].label}
      size="md"
      onClose={() => onResolve()}
      onSubmit={submitNote}
      actions={
        <Button type="submit" size="md" variant="primary" shortcut="Mod+Enter">
          {TRIAGE_COMMANDS[kind].label}
        </Button>
      }
    >
      <HandoffLines rows={rows} />
      <Field
        label={PROMPTS[kind]}
        hint="Your note goes at the head of the next step, under your name, until the status changes."
        error={error}
      >
        {(control) => (
          <Textarea
            {...control}
            data-autofocus
            value={note}
            onChange={(event) => updateNote(event.target.value)}
            onFocus={({ target }) => target.setSelectionRange(note.length, note.length)}
          />
        )}
      </Field>
      {!isDraftSaved && (
        <Notice role="alert" tone="warn" title="This browser’s storage is full">
          The note lasts until you close or reload this tab.
        </Notice>
      )}
    </Dialog>
  );
}
