import type { ReactNode } from 'react';
import { Dialog } from '#/dashboard/components/ui/dialog.tsx';
import { Checkbox } from '#/dashboard/components/ui/field.tsx';
import { Kbd } from '#/dashboard/components/ui/kbd.tsx';
import { Section } from '#/dashboard/components/ui/section.tsx';
import { getRegisteredActions } from '#/dashboard/lib/actions.ts';
import { usePreferences } from '#/dashboard/lib/preferences.ts';

export function HelpDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [{ singleKeyShortcuts }, updatePreferences] = usePreferences();
  const actions = getRegisteredActions().filter(({ keys }) => keys?.length);
  const groups = [...new Set(actions.map(({ group }) => group))];
  return (
    <Dialog title="Keyboard shortcuts" size="lg" onClose={onClose}>
      <div data-autofocus tabIndex={0} className="gap-10 outline-none sm:columns-2 lg:columns-3">
        {groups.map((name) => (
          <Section key={name} title={name} level={3} className="mb-5 break-inside-avoid">
            <dl className="space-y-1.5">
              {actions
                .filter(({ group }) => group === name)
                .map(({ label, keys }) => (
                  <div key={label} className="flex items-center justify-between gap-3">
                    <dt>{label}</dt>
                    <dd className="flex gap-2 text-soft">
                      {keys?.map((key) => (
                        <Kbd key={key} keys={key} />
                      ))}
                    </dd>
                  </div>
                ))}
            </dl>
          </Section>
        ))}
      </div>
      <Checkbox
        checked={singleKeyShortcuts}
        onChange={(event) => updatePreferences({ singleKeyShortcuts: event.target.checked })}
      >
        Use single-key shortcuts
      </Checkbox>
    </Dialog>
  );
}
