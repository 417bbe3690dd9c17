import { createClient } from '#/core/api/client.ts';
import type { Scope } from '#/core/api/record.ts';
import { createMemoryStore } from '#/server/db/memory-store.ts';
import type { Store } from '#/server/db/store.ts';
import { createService } from '#/server/service.ts';
import { createWorkspace, type NewWorkspace } from '#/server/workspaces.ts';

/** Creates the real service with one workspace. It runs in process and opens no socket. */
export async function createMemoryService({
  store = createMemoryStore(),
  ...workspace
}: Partial<NewWorkspace> & { store?: Store } = {}) {
  const url = 'http://desk.test';
  const { handle } = createService(store);
  const owner = await createWorkspace(store, { name: 'Test', actor: 'owner', ...workspace });
  const fetch = createFetch(handle);
  const client = createClient({ url, key: owner.key, fetch });
  const createKey = async (actor: string, scope: Scope) =>
    (await client('createKey', { actor, scope })).key;
  return { ...owner, url, store, handle, fetch, client, createKey };
}

/** Returns a `fetch` that calls `handle` and, like the global one, rejects on abort. */
export function createFetch(handle: (request: Request) => Promise<Response>) {
  return async (url: string, init?: RequestInit): Promise<Response> => {
    const request = new Request(url, init);
    request.signal.throwIfAborted();
    const response = await handle(request);
    request.signal.throwIfAborted();
    return response;
  };
}
