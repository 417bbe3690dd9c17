import { useSyncExternalStore, type ReactNode } from 'react';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { confirmSignOut } from '#/dashboard/features/auth/utils/sign-out.ts';
import { SCOPE_LABELS } from '#/dashboard/features/settings/utils/scopes.ts';
import { isRemembered, storeKey } from '#/dashboard/lib/session/key-storage.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import { onStorageChange } from '#/dashboard/lib/storage.ts';
import { MyLabels } from './my-labels.tsx';
import { Setting, SettingGroup } from './setting.tsx';

const REMEMBER_CHECKBOX_ID = 'remember-key';

export function Identity(): ReactNode {
  const session = useSession();
  const { key, workspace } = session;
  const { actor, scope } = workspace.principal;
  const isKeyRemembered = useSyncExternalStore(onStorageChange, () => isRemembered(key));
  return (
    <SettingGroup>
      <Setting
        title={
          <span className="flex flex-wrap items-center gap-x-2">
            {actor} <Badge>{SCOPE_LABELS[scope].label}</Badge>
          </span>
        }
        description={`You may ${SCOPE_LABELS[scope].permissions}.`}
        control={<Button onClick={() => void confirmSignOut(session)}>Sign out</Button>}
      />
      <Setting
        title={<label htmlFor={REMEMBER_CHECKBOX_ID}>Remember me on this device</label>}
        description={
          isKeyRemembered
            ? 'The key stays in this browser until you sign out.'
            : 'The key lasts only as long as this tab.'
        }
        control={
          <input
            id={REMEMBER_CHECKBOX_ID}
            type="checkbox"
            className="m-1"
            checked={isKeyRemembered}
            onChange={({ target }) => storeKey(key, { remember: target.checked })}
          />
        }
      />
      <MyLabels />
    </SettingGroup>
  );
}
