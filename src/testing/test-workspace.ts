import { createClient, type ClientOptions } from '#/core/api/client.ts';
import type { Scope } from '#/core/api/record.ts';
import { openWorkspace } from '#/core/api/workspace.ts';
import { buildJournal, createTestApi, type Write } from './builders.ts';
import { createCoreOnlyService } from './core-only-service.ts';
import { createMemoryService } from './memory-service.ts';

export const SERVICE_KINDS = ['bundled', 'core-only'] as const;

type Fetch = NonNullable<ClientOptions['fetch']>;

/** An in-process workspace opened as `reviewer`. `intercept` wraps its requests. */
export async function createTestWorkspace(
  writes: Write[] = [],
  {
    kind = 'bundled',
    scope = 'write',
  }: { kind?: (typeof SERVICE_KINDS)[number]; scope?: Scope } = {},
) {
  const create = kind === 'bundled' ? createMemoryService : createCoreOnlyService;
  const service = await create({ actor: 'otherActor', journal: buildJournal(writes) });
  const key = await service.createKey('reviewer', scope);
  let send: Fetch = service.fetch;
  const client = createClient({ url: service.url, key, fetch: (url, init) => send(url, init) });
  return {
    workspace: await openWorkspace(client),
    /** A client for a second actor, which bypasses `intercept`. */
    otherActor: createTestApi(service.client),
    intercept(handler?: (url: string, forward: () => Promise<Response>) => Promise<Response>) {
      send = (url, init) =>
        handler ? handler(url, () => service.fetch(url, init)) : service.fetch(url, init);
    },
  };
}

export async function dropWriteResponses(url: string, forward: () => Promise<Response>) {
  const response = await forward();
  if (url.includes('/commands/') && response.ok) throw new TypeError('fetch failed');
  return response;
}
