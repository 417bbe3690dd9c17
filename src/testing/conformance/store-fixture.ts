import { createClient } from '#/core/api/client.ts';
import { generateRequestId } from '#/core/api/ids.ts';
import type { Scope } from '#/core/api/record.ts';
import { buildAuthHeaders, LIMITS } from '#/core/api/wire.ts';
import type { Store } from '#/server/db/store.ts';
import { createMemoryService } from '#/testing/memory-service.ts';

export type StoreFixture = Awaited<ReturnType<typeof createStoreFixture>>;
export type CreateStoreFixture = () => Promise<StoreFixture>;

/** A string whose JSON is exactly `LIMITS.valueBytes` long. */
export const MAX_SIZE_VALUE = 'x'.repeat(LIMITS.valueBytes - 2);

/** Creates a workspace in `store`, with the helpers that the conformance tests share. */
export async function createStoreFixture(store: Store) {
  const service = await createMemoryService({ store });
  const { url, fetch, client } = service;
  const createClientForKey = (key: string) => createClient({ url, key, fetch });
  return {
    ...service,
    createClientForKey,
    async addMember(actor: string, scope: Scope) {
      const issued = await client('createKey', { actor, scope });
      return { ...issued, client: createClientForKey(issued.key) };
    },
    write: (key: string, value: unknown, expected_revision = 0, writer = client) =>
      writer('command', { key, value, expected_revision, request_id: generateRequestId() }),
    getWatermark: async () => (await client('events', { limit: 1 })).high_watermark,
    /** Bypasses the typed client, to send invalid requests and inspect the response text. */
    async sendRaw(path: string, init: RequestInit = {}) {
      const response = await fetch(url + path, { headers: buildAuthHeaders(service.key), ...init });
      const text = await response.text();
      return { status: response.status, headers: response.headers, text, json: JSON.parse(text) };
    },
  };
}
