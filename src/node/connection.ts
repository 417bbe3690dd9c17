import { setImmediate } from 'node:timers/promises';
import { createClient } from '#/core/api/client.ts';
import type { Principal } from '#/core/api/wire.ts';
import { openWorkspace, type Workspace } from '#/core/api/workspace.ts';
import { createReplicaLoader, type ReplicaLoader } from '#/core/replica/replica-loader.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { readKeyFile } from './key-file.ts';
import type { Target } from './target.ts';

export interface Connection {
  workspace: Workspace;
  loadReplica: ReplicaLoader;
}

export interface ConnectionListener {
  onProgress: (label: string, done: number, total?: number) => void;
  onWarning: (message: string) => void;
}

export async function connect(
  target: Target,
  listener: ConnectionListener,
  wrapWorkspace = (workspace: Workspace): Workspace => workspace,
): Promise<Connection> {
  const { url, keyFile, timeoutMs } = target;
  let { key } = target;
  let initialPrincipal: Principal | undefined = undefined;

  if (target.hasPendingRotation) {
    // The old key may still be valid, so a failed recovery is only a warning.
    key = await recoverRotation(target).catch((error: unknown) => {
      listener.onWarning(toDeskError(error).message);
      return key;
    });
  }

  async function rereadKey(path: string): Promise<string> {
    const keyState = await readKeyFile(path);
    const storedKey =
      keyState.pending || keyState.abandoned ? await recoverRotation(target) : keyState.key;
    if (storedKey !== key && initialPrincipal)
      await assertSamePrincipal({ ...target, key: storedKey }, initialPrincipal);
    return (key = storedKey);
  }

  const client = createClient({
    url,
    key,
    timeoutMs,
    rereadKey: keyFile ? () => rereadKey(keyFile) : undefined,
  });
  const workspace = await openWorkspace(client, {
    onReplay: ({ done, total }) =>
      done < total && listener.onProgress('Reading the journal', done, total),
  }).then(wrapWorkspace);
  initialPrincipal = workspace.principal;
  const loadReplica = createReplicaLoader(workspace, {
    // Yielding lets the next page download while this one is processed.
    yieldToMain: () => setImmediate(),
    onProgress({ isComplete, rows, sources }) {
      if (!isComplete) listener.onProgress('Loading records', rows.size + sources.size);
    },
  });
  return { workspace, loadReplica };
}

async function recoverRotation(target: Target): Promise<string> {
  const { recoverKey, createRotator } = await import('./rotation.ts');
  return recoverKey(createRotator(target));
}

/**
 * Loaded records and pending writes belong to one actor in one workspace, so a key must not change
 * either.
 */
async function assertSamePrincipal(
  target: Target,
  { workspace_id, actor }: Principal,
): Promise<void> {
  const { principal } = await createClient(target)('workspace', {});
  if (principal.workspace_id === workspace_id && principal.actor === actor) return;
  const message = `${target.keyFile} now contains the key of another actor or workspace. Restart to use it.`;
  throw new DeskError('misconfigured', message);
}
