import { createWorkspace } from '#/server/workspaces.ts';
import { startCoreOnlyService } from '#/testing/core-only-service.ts';
import { startServer } from './server.ts';

export type Service = Awaited<ReturnType<typeof startService>>;

/**
 * Starts a service of the given `kind`. Its `createWorkspace` returns the key of a new workspace.
 */
export async function startService(kind: 'bundled' | 'core-only') {
  const other = { name: 'Other', actor: 'stranger' };
  if (kind === 'core-only') {
    const service = await startCoreOnlyService();
    return {
      ...service,
      createWorkspace: async () => (await createWorkspace(service.store, other)).key,
    };
  }
  const server = await startServer();
  return {
    ...(await server.createWorkspace()),
    stop: server.stop,
    createWorkspace: async () => (await server.createWorkspace(other)).key,
  };
}
