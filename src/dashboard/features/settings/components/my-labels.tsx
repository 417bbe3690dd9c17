import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Replica } from '#/core/replica/replica.ts';
import { createLabelMatcher } from '#/core/replica/row-filter.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { compileSearchPatterns, matchesAll } from '#/core/utils/search.ts';
import { RevealedText } from '#/dashboard/components/text/revealed-text.tsx';
import { Button, IconButton } from '#/dashboard/components/ui/button.tsx';
import { SelectDialog, type SelectOption } from '#/dashboard/components/ui/select-dialog.tsx';
import { useMyLabels, usePreferences } from '#/dashboard/lib/preferences.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { openDialog } from '#/dashboard/stores/dialogs.ts';
import { Setting } from './setting.tsx';

const ADD_BUTTON_ID = 'add-owner-label';

export function MyLabels(): ReactNode {
  const { live, workspace } = useSession();
  const labels = useMyLabels();
  const [, updatePreferences] = usePreferences();

  async function addLabel(): Promise<void> {
    const label = await openDialog<string>((resolve) => (
      <SelectDialog
        title="Add an owner label"
        placeholder="Find or type a label…"
        getOptions={(query) => getLabelOptions(live.replica, query, labels)}
        onResolve={resolve}
      />
    ));
    if (label) updatePreferences({ myLabels: [...labels, label] });
  }
  function removeLabel(label: string): void {
    document.getElementById(ADD_BUTTON_ID)?.focus();
    updatePreferences({ myLabels: labels.filter((other) => other !== label) });
  }
  const isDefault =
    labels.length === 1 && labels.every(createLabelMatcher([workspace.principal.actor]));

  return (
    <Setting
      title="Owner labels that are me"
      description="Mine lists the handoffs whose review owner is one of these. A label grants nothing."
      control={
        <Button id={ADD_BUTTON_ID} icon={Plus} onClick={() => void addLabel()}>
          Add label
        </Button>
      }
    >
      <ul aria-label="My labels" className="flex flex-wrap gap-1.5">
        {labels.map((label) => (
          <li key={label} className="flex max-w-full items-center rounded-md bg-pressed pl-2.5">
            <span className="truncate">
              <RevealedText text={label} />
            </span>
            <IconButton
              icon={X}
              label={`Remove ${label}`}
              disabledReason={isDefault ? 'Add another label first.' : undefined}
              onClick={() => removeLabel(label)}
            />
          </li>
        ))}
      </ul>
    </Setting>
  );
}

function getLabelOptions(
  { counts }: Replica,
  query: string,
  myLabels: string[],
): SelectOption<string>[] {
  const patterns = compileSearchPatterns(query);
  const isMine = createLabelMatcher(myLabels);
  const existingOptions = [...counts.byOwner]
    .filter(([label]) => matchesAll(patterns, label))
    .sort(([, a], [, b]) => b - a)
    .map(([label, count]) => ({ value: label, label, note: pluralize(count, 'handoff') }));
  const newOptions =
    query && counts.countOwnedBy([query]) === 0
      ? [{ value: query, label: query, note: 'Not in use yet' }]
      : [];
  return [...existingOptions, ...newOptions].filter(({ value }) => !isMine(value));
}
