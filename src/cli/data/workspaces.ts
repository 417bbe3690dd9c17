import { printNote, printResult } from '#/cli/output.ts';
import { formatTable } from '#/cli/terminal-text.ts';
import {
  createWorkspace,
  findWorkspace,
  listWorkspaces,
  recoverWorkspace,
  type OwnerKey,
} from '#/server/workspaces.ts';
import {
  DATABASE_URL,
  getOwnerName,
  withExistingStore,
  withStore,
  type DataContext,
  type DataOptions,
} from './data-context.ts';
import { buildSignInLink } from './link.ts';
import { getKeyFilePath, readLocalKey, saveLocalKey } from './local-keys.ts';

export function runWorkspaceCreate(name: string, options: DataOptions): Promise<void> {
  return withStore(options, async (data) => {
    const owner = await createWorkspace(data.store, { name, actor: getOwnerName(options) });
    await printOwnerKey(data, owner);
    await saveFirstOwnerKey(data, owner);
  });
}

export function runWorkspaceList(options: DataOptions): Promise<void> {
  return withExistingStore(options, async ({ store }) => {
    const workspaces = await listWorkspaces(store);
    const rows = workspaces.map((workspace) => [
      workspace.workspace_id,
      workspace.created_at,
      workspace.watermark,
      workspace.name,
    ]);
    printResult({ workspaces }, formatTable([['ID', 'CREATED', 'EVENTS', 'NAME'], ...rows]));
  });
}

export function runWorkspaceRecover(id: string, options: DataOptions): Promise<void> {
  return withExistingStore(options, async (data) => {
    const { sample } = await findWorkspace(data.store, id);
    const owner = await recoverWorkspace(data.store, id, getOwnerName(options));
    await printOwnerKey(data, owner);
    printNote('Earlier keys still work. Revoke a lost one in Settings, or with "key revoke".');
    await saveKeyIfMissing(data, sample, owner.key);
  });
}

/** Makes `serve`, `link` and the CLI use a new workspace, unless they already have one. */
export async function saveFirstOwnerKey(data: DataContext, owner: OwnerKey): Promise<void> {
  const workspaces = await listWorkspaces(data.store);
  const isFirst = workspaces.every(
    ({ workspace_id, sample }) => sample || workspace_id === owner.workspace_id,
  );
  // Servers on one PostgreSQL database each have a data directory of their own.
  if (isFirst || DATABASE_URL) await saveKeyIfMissing(data, false, owner.key);
  const samples = workspaces.filter(({ sample }) => sample);
  if (samples[0]?.workspace_id === owner.workspace_id)
    await saveKeyIfMissing(data, true, owner.key);
}

async function saveKeyIfMissing(data: DataContext, sample: boolean, key: string): Promise<void> {
  if (await readLocalKey(data, sample)) return;
  await saveLocalKey(data, sample, key);
  printNote(`${getKeyFilePath(data, sample)} had no working key, and now contains this one.`);
}

export async function printOwnerKey(data: DataContext, owner: OwnerKey): Promise<void> {
  const rows = [
    ['Workspace', owner.workspace_id],
    ['Owner key', owner.key],
    ['Sign in', await buildSignInLink(data, owner.key)],
  ];
  printResult(owner, formatTable(rows));
}
