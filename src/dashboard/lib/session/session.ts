import type { QueryClient } from '@tanstack/react-query';
import { create } from 'zustand';
import { createClient, type Client } from '#/core/api/client.ts';
import type { ReplayProgress } from '#/core/api/journal-replay.ts';
import { openWorkspace, type Workspace } from '#/core/api/workspace.ts';
import { delay } from '#/core/utils/delay.ts';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import { API_URL } from '#/dashboard/lib/base-urls.ts';
import { createSelectionStore, type SelectionStore } from '#/dashboard/lib/context-selection.ts';
import { createDraftStorage, type DraftStorage } from '#/dashboard/lib/drafts/draft-storage.ts';
import { Outbox } from '#/dashboard/lib/outbox/outbox.ts';
import { createQueryClient } from '#/dashboard/lib/query-client.ts';
import { LiveReplica } from '#/dashboard/lib/replica/live-replica.ts';
import { onStorageChange } from '#/dashboard/lib/storage.ts';
import {
  deleteStoredKey,
  extractKeyFromUrl,
  getStoredKey,
  isRemembered,
  storeKey,
} from './key-storage.ts';

/** The resources of a signed-in key. Only the drafts and the outbox outlive the session. */
export interface Session {
  key: string;
  workspace: Workspace;
  live: LiveReplica;
  outbox: Outbox;
  queryClient: QueryClient;
  drafts: DraftStorage;
  selectionStore: SelectionStore;
}

export type SignOutReason = 'key_refused' | 'workspace_deleted';

export type SessionState =
  | { status: 'signed_out'; reason?: SignOutReason }
  | { status: 'opening'; key: string }
  | { status: 'failed'; key: string; error: DeskError }
  | { status: 'open'; key: string; session: Session };

const FIRST_ROWS_TIMEOUT_MS = 100;

interface SessionStore {
  state: SessionState;
  /** A key from a sign-in link that differs from the current key and awaits confirmation. */
  offeredKey?: string;
  /** The progress of the journal replay, on a service that has only the core routes. */
  replayProgress?: ReplayProgress;
}

export const useSessionStore = create<SessionStore>(() => ({ state: { status: 'signed_out' } }));
const { getState, setState } = useSessionStore;

export function setOfferedKey(offeredKey: string | undefined): void {
  setState({ offeredKey });
}

function getCurrentKey(): string | undefined {
  const { state } = getState();
  return 'key' in state ? state.key : undefined;
}

function transitionTo(next: SessionState): void {
  const { state } = getState();
  if (state.status === 'open') state.session.live.stop();
  setState({ state: next });
}

/** Signs in with the key from storage or the URL, and subscribes to changes in both. */
export function resumeSession(): void {
  const handleSignInLink = (): void => {
    const linkedKey = extractKeyFromUrl();
    if (!linkedKey || linkedKey === getCurrentKey()) return;
    if (getCurrentKey()) setOfferedKey(linkedKey);
    else void signIn(linkedKey, { remember: false });
  };
  const storedKey = getStoredKey();
  if (storedKey) void openSession(storedKey);
  handleSignInLink();
  window.addEventListener('hashchange', handleSignInLink);
  // Signing out of a remembered key in one tab signs out all that share it.
  onStorageChange(() => {
    if (getCurrentKey() && !getStoredKey()) transitionTo({ status: 'signed_out' });
  });
}

export async function signIn(key: string, { remember }: { remember: boolean }): Promise<void> {
  setOfferedKey(undefined);
  storeKey(key, { remember: isRemembered(key) });
  await openSession(key);
  // Deferred so that a rejected key cannot replace the remembered key that other tabs use.
  if (remember && getCurrentKey() === key) storeKey(key, { remember });
}

/** Rejects, leaving the session and the stored key unchanged, unless the server accepts the key. */
export async function switchToOfferedKey(): Promise<void> {
  const key = getState().offeredKey;
  if (!key) return;
  await createClient({ url: API_URL, key })('workspace', {});
  if (getState().offeredKey === key) await signIn(key, { remember: false });
}

export function signOut(reason?: SignOutReason): void {
  const key = getCurrentKey();
  transitionTo({ status: 'signed_out', reason });
  // An explicit sign-out deletes every stored key, so that the next user is not signed in.
  deleteStoredKey(reason ? key : undefined);
  const offered = getState().offeredKey;
  if (offered) void signIn(offered, { remember: false });
}

export async function openSession(key: string): Promise<void> {
  const opening = { status: 'opening', key } as const;
  transitionTo(opening);
  try {
    const workspace = await openWorkspace(createSessionClient(key), {
      onReplay: (replayProgress) => setState({ replayProgress }),
    });
    if (getState().state !== opening) return;
    const session = createSession(key, workspace);
    // A brief wait for the first rows avoids rendering an empty list and then rendering again.
    await Promise.race([session.live.firstRows, delay(FIRST_ROWS_TIMEOUT_MS)]);
    if (getState().state === opening) transitionTo({ status: 'open', key, session });
    else session.live.stop();
  } catch (error) {
    if (getState().state === opening)
      transitionTo({ status: 'failed', key, error: toDeskError(error) });
  }
}

/** Returns a client that signs out when any request fails with 401. */
function createSessionClient(key: string): Client {
  const client = createClient({ url: API_URL, key });
  return async (name, input, signal) => {
    try {
      return await client(name, input, signal);
    } catch (error) {
      const isUnauthenticated = toDeskError(error).code === 'unauthenticated';
      if (isUnauthenticated && key === getCurrentKey()) signOut('key_refused');
      throw error;
    }
  };
}

function createSession(key: string, workspace: Workspace): Session {
  const live = new LiveReplica(workspace);
  const drafts = createDraftStorage(workspace.principal);
  const outbox = new Outbox(workspace, live, drafts);
  return {
    key,
    workspace,
    live,
    outbox,
    queryClient: createQueryClient(live),
    drafts,
    selectionStore: createSelectionStore(),
  };
}
