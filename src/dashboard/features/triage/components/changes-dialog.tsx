import type { ReactNode } from 'react';
import type { Pin } from '#/core/api/record.ts';
import { getReadOnlyReason } from '#/core/api/workspace.ts';
import type { Row } from '#/core/replica/row.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { RevisionDiff } from '#/dashboard/features/records/components/revision-diff.tsx';
import { TRIAGE_COMMANDS } from '#/dashboard/features/triage/utils/triage-commands.ts';
import { usePreferences } from '#/dashboard/lib/preferences.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import type { ResolveDialog } from '#/dashboard/stores/dialogs.ts';
import { PinHeading } from './pin-heading.tsx';

const DECISIONS = ['send_back', 'repin'] as const;
export type ReviewDecision = (typeof DECISIONS)[number];

interface ChangesDialogProps {
  row: Row;
  /** `revision` is the current revision, and `pinned` is the one that the handoff cites. */
  pins: (Pin & { pinned: number })[];
  onResolve: ResolveDialog<ReviewDecision>;
}

export function ChangesDialog({ row, pins, onResolve }: ChangesDialogProps): ReactNode {
  const readOnlyReason = getReadOnlyReason(useWorkspace());
  const [{ singleKeyShortcuts }] = usePreferences();
  return (
    <div
      className="contents"
      onKeyDown={(event) => {
        const decision = DECISIONS.find((name) => TRIAGE_COMMANDS[name].key === event.key);
        const isShortcut = singleKeyShortcuts && !event.ctrlKey && !event.metaKey && !event.altKey;
        if (!decision || !isShortcut || readOnlyReason) return;
        // Otherwise the page's shortcut for this key would also run, after the dialog has closed.
        event.preventDefault();
        onResolve(decision);
      }}
    >
      <Dialog
        title="What changed in the evidence"
        description={
          <p className="line-clamp-2">
            <RevealedText text={row.handoff?.summary ?? row.key} />
          </p>
        }
        size="lg"
        onClose={() => onResolve()}
        actions={
          <>
            <p className="mr-auto self-center text-faint max-sm:w-full">
              Does the handoff still hold?
            </p>
            {DECISIONS.map((name) => (
              <Button
                key={name}
                size="md"
                variant={name === 'repin' ? 'primary' : 'secondary'}
                shortcut={TRIAGE_COMMANDS[name].key}
                disabledReason={readOnlyReason}
                onClick={() => onResolve(name)}
              >
                {TRIAGE_COMMANDS[name].label}
              </Button>
            ))}
          </>
        }
      >
        <div data-autofocus tabIndex={0} className="flex flex-col gap-4 outline-none">
          {pins.map(({ key, pinned, revision }) => (
            <div key={key} className="overflow-hidden rounded-lg border">
              <div className="flex min-h-10 items-center border-b bg-sunken px-3">
                <PinHeading pin={{ key, revision: pinned }} current={revision} />
              </div>
              <RevisionDiff recordKey={key} from={pinned} to={revision} />
            </div>
          ))}
        </div>
      </Dialog>
    </div>
  );
}
