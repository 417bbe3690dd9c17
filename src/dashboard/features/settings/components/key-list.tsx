import { useState, type ReactNode } from 'react';
import type { KeyInfo } from '#/core/api/wire.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { QueryState } from '#/dashboard/components/query-state.tsx';
import { Badge } from '#/dashboard/components/ui/badge.tsx';
import { Button } from '#/dashboard/components/ui/button.tsx';
import { confirm } from '#/dashboard/components/ui/confirm.tsx';
import { Time } from '#/dashboard/components/ui/time.tsx';
import { useKeys } from '#/dashboard/features/settings/api/get-keys.ts';
import { useRevokeKey } from '#/dashboard/features/settings/api/revoke-key.ts';
import { SCOPE_LABELS } from '#/dashboard/features/settings/utils/scopes.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';
import { Setting, SettingGroup } from './setting.tsx';

const INITIAL_KEY_COUNT = 50;

export function KeyList(): ReactNode {
  return (
    <QueryState query={useKeys()} resourceName="the keys">
      {(keys) => <KeyRows keys={keys} />}
    </QueryState>
  );
}

function KeyRows({ keys }: { keys: KeyInfo[] }): ReactNode {
  const activeKeys = keys.filter(({ revoked_at }) => !revoked_at);
  // A key revoked while the list is mounted stays visible, so that its button keeps focus.
  const [initiallyRevokedIds] = useState(
    () => new Set(keys.flatMap((key) => (key.revoked_at ? key.credential_id : []))),
  );
  const [isExpanded, setExpanded] = useState(false);
  const recentKeys = keys.filter(({ credential_id }) => !initiallyRevokedIds.has(credential_id));
  const visibleKeys = isExpanded ? keys : recentKeys.slice(0, INITIAL_KEY_COUNT);
  const ownerKeys = activeKeys.filter(({ scope }) => scope === 'owner');
  const hiddenCount = keys.length - Math.min(recentKeys.length, INITIAL_KEY_COUNT);

  return (
    <>
      <SettingGroup>
        {visibleKeys.map((key) => (
          <KeyRow
            key={key.credential_id}
            info={key}
            isLastOwner={ownerKeys.length === 1 && ownerKeys[0] === key}
          />
        ))}
      </SettingGroup>
      {hiddenCount > 0 && (
        <Button
          variant="ghost"
          className="self-start"
          aria-expanded={isExpanded}
          onClick={() => setExpanded(!isExpanded)}
        >
          {isExpanded ? 'Hide' : 'Show'}{' '}
          {pluralize(
            hiddenCount,
            hiddenCount > initiallyRevokedIds.size ? 'other key' : 'revoked key',
          )}
        </Button>
      )}
    </>
  );
}

function KeyRow({ info, isLastOwner }: { info: KeyInfo; isLastOwner: boolean }): ReactNode {
  const { actor, scope, credential_id, created_at, revoked_at } = info;
  const lastOwnerReason = isLastOwner
    ? 'This is the last owner key. Create another one first.'
    : undefined;
  const isCurrentKey = credential_id === useWorkspace().principal.credential_id;
  const { mutate: revokeKey } = useRevokeKey(info);

  async function confirmRevoke(): Promise<void> {
    const effect = isCurrentKey
      ? 'This is the key you are using, so you will be signed out.'
      : 'It stops working at once, also in open tabs.';
    const isConfirmed = await confirm({
      title: `Revoke ${actor}’s ${scope} key?`,
      description: `${effect} Copies already made with it are not recalled, and what it wrote stays.`,
      confirmLabel: 'Revoke key',
      isDestructive: true,
    });
    if (isConfirmed) revokeKey();
  }

  return (
    <Setting
      title={
        <span className="flex flex-wrap items-center gap-x-2">
          <span className={revoked_at ? 'text-faint line-through' : undefined}>{actor}</span>
          <Badge>{SCOPE_LABELS[scope].label}</Badge>
          {isCurrentKey && <Badge tone="accent">In use here</Badge>}
        </span>
      }
      description={
        <>
          <span className="font-mono">{credential_id}</span> · {revoked_at ? 'revoked' : 'created'}{' '}
          <Time at={revoked_at ?? created_at} />
        </>
      }
      control={
        <Button
          aria-label={`Revoke ${actor}’s key ${credential_id}`}
          disabledReason={revoked_at ? 'It is revoked already.' : lastOwnerReason}
          onClick={() => void confirmRevoke()}
        >
          Revoke
        </Button>
      }
    />
  );
}
