import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import type { Pin } from '#/core/api/record.ts';
import { parseHandoffKey } from '#/core/handoffs/handoff.ts';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { OtherDrafts } from '#/dashboard/features/drafts/components/other-drafts.tsx';
import { SourceEditor } from '#/dashboard/features/sources/components/source-editor.tsx';
import type { DraftTarget } from '#/dashboard/lib/drafts/draft-entries.ts';
import type { FormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { urls } from '#/dashboard/lib/urls.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';

async function openSourceEditor(key: string): Promise<void> {
  await openDialog<Pin>((resolve) => (
    <Dialog title={key ? `Revise ${key}` : 'New source'} size="lg" onClose={() => resolve()}>
      <SourceEditor recordKey={key || undefined} onSaved={resolve} onCancel={() => resolve()} />
    </Dialog>
  ));
}

/** Lists the drafts of every form, and opens each in its own editor. */
export function AllDrafts({ current }: { current: FormDraft }): ReactNode {
  const [, navigate] = useLocation();

  function openDraft({ form, subject }: DraftTarget): void {
    const name = parseHandoffKey(subject);
    if (form === 'source') void openSourceEditor(subject);
    else if (form === 'manifest') navigate(urls.verify({ mode: 'create' }));
    else if (form === 'new') navigate(urls.newHandoff(subject));
    else if (name) navigate(urls[form](name));
  }

  return <OtherDrafts current={current} onOpen={openDraft} />;
}
