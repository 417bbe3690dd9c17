import { DeskError } from '#/core/utils/errors.ts';
import type { Client } from './client.ts';
import type { ReplayProgress } from './journal-replay.ts';
import { scopeAllows } from './record.ts';
import type { Feature, Principal } from './wire.ts';

/** A workspace opened with one key. `call` supports the record routes on any service. */
export interface Workspace {
  name: string;
  isSample: boolean;
  principal: Principal;
  supports: (feature: Feature) => boolean;
  call: Client;
}

export async function openWorkspace(
  client: Client,
  {
    onReplay,
    signal,
  }: { onReplay?: (progress: ReplayProgress) => void; signal?: AbortSignal } = {},
): Promise<Workspace> {
  const { name, principal, features, sample = false } = await client('workspace', {}, signal);
  const supports = (feature: Feature): boolean => features.includes(feature);
  const call = supports('records')
    ? client
    : (await import('./journal-replay.ts')).withJournalReplay(client, onReplay);
  return { name, isSample: sample, principal, supports, call };
}

/** Returns why this key cannot write, or undefined if it can. */
export function getReadOnlyReason({ principal }: Workspace): string | undefined {
  return scopeAllows(principal.scope, 'write')
    ? undefined
    : 'This key can only read. Ask a workspace owner for a write key.';
}

export function assertCanWrite(workspace: Workspace): void {
  const reason = getReadOnlyReason(workspace);
  if (reason) throw new DeskError('forbidden', reason);
}
