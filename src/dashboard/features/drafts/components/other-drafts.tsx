import { Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { IconButton } from '#/dashboard/components/ui/button.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import {
  listDrafts,
  type DraftEntry,
  type DraftTarget,
} from '#/dashboard/lib/drafts/draft-entries.ts';
import { resetForm, useDraftNames, type FormDraft } from '#/dashboard/lib/drafts/form-draft.ts';
import { isDraftSubmitted } from '#/dashboard/lib/outbox/outbox-entry.ts';
import { useOutboxState } from '#/dashboard/lib/outbox/use-outbox.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { confirmDiscard, PENDING_REASON } from './draft-notice.tsx';

const FORM_NAMES: Record<DraftTarget['form'], string> = {
  new: 'New handoff',
  edit: 'Edit',
  correct: 'Correction',
  source: 'Source',
  manifest: 'Manifest',
};

interface OtherDraftsProps {
  current: FormDraft;
  /** If absent, the drafts of every form are listed. */
  place?: DraftTarget;
  /** Navigates to the selected draft's form, if that can be a different one. */
  onOpen?: (place: DraftTarget) => void;
}

/** The drafts that were set aside, or typed in another tab. */
export function OtherDrafts({ current, place, onOpen }: OtherDraftsProps): ReactNode {
  const session = useSession();
  useDraftNames();
  const outboxEntries = useOutboxState((state) => state.entries);
  const otherDrafts = listDrafts(session.drafts, place).filter(
    ({ stamp }) => stamp !== current.stamp,
  );
  if (otherDrafts.length === 0) return null;

  function openDraft(entry: DraftEntry): void {
    resetForm(session, entry, entry.name);
    onOpen?.(entry);
  }

  async function discardDraft({ name }: DraftEntry): Promise<void> {
    if (await confirmDiscard()) session.drafts.remove(name);
  }

  return (
    <Section title="Unfinished drafts" level={place?.form === 'source' ? 3 : 2}>
      <ul className="max-h-44 divide-y overflow-y-auto rounded-lg border">
        {otherDrafts.map((entry) => {
          const isPending = isDraftSubmitted(outboxEntries, entry.stamp);
          const title = entry.title || 'Untitled';
          return (
            <li key={entry.name} className="flex items-center pr-1 hover:bg-hover">
              <button
                type="button"
                onClick={() => openDraft(entry)}
                className="flex h-9 min-w-0 flex-1 cursor-pointer items-center gap-3 rounded-lg px-3 text-left -outline-offset-2!"
              >
                <span className="w-20 shrink-0 text-xs text-faint">{FORM_NAMES[entry.form]}</span>
                <span className="min-w-0 flex-1 truncate">
                  <RevealedText text={title} />
                </span>
                {isPending && <Badge tone="warn">Pending</Badge>}
                <Time at={entry.at} isShort className="text-xs text-faint" />
              </button>
              <IconButton
                icon={Trash2}
                label={`Discard ${title}`}
                disabledReason={isPending ? PENDING_REASON : undefined}
                onClick={() => void discardDraft(entry)}
              />
            </li>
          );
        })}
      </ul>
    </Section>
  );
}
