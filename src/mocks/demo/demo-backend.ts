import { createStore } from 'zustand';
import { getCredentialId } from '#/core/api/key-format.ts';
import { ROUTES } from '#/core/api/wire.ts';
import { deleteStoredKey } from '#/dashboard/lib/session/key-storage.ts';
import {
  listStorageKeys,
  readStorageItem,
  STORAGE_PREFIX,
  writeStorageItem,
} from '#/dashboard/lib/storage.ts';
import type { MockBackend } from '#/mocks/handlers.ts';
import { buildSampleJournal, SAMPLE_NAME, SAMPLE_OWNER } from '#/mocks/sample/journal.ts';
import { isActive } from '#/server/access.ts';
import {
  createMemoryStore,
  type MemoryStore,
  type SerializedWorkspace,
} from '#/server/db/memory-store.ts';
import { createErrorResponse } from '#/server/response.ts';
import { createService, type Service } from '#/server/service.ts';
import { createWorkspace, listWorkspaces, recoverWorkspace } from '#/server/workspaces.ts';

const STATE_STORAGE_KEY = `${STORAGE_PREFIX}demo/state`;
const OWNER_KEY_STORAGE_KEY = `${STORAGE_PREFIX}demo/key`;
const PROBE_STORAGE_KEY = `${STORAGE_PREFIX}demo/probe`;
/** An upper bound on what a stored event adds to its command. */
const EVENT_OVERHEAD_LENGTH = 1024;

function hasQuotaFor(commandJson: string): boolean {
  // The state holds each value as a JSON string, which escapes it a second time.
  const length = JSON.stringify(commandJson).length + EVENT_OVERHEAD_LENGTH;
  const hasQuota = writeStorageItem(PROBE_STORAGE_KEY, ' '.repeat(length));
  writeStorageItem(PROBE_STORAGE_KEY, undefined);
  return hasQuota;
}

/** Runs the real service on a store persisted in localStorage, which reloads and tabs share. */
export class DemoBackend implements MockBackend {
  store!: MemoryStore;
  /** False while localStorage rejects the state, in which case a reload loses the latest writes. */
  readonly isPersisted = createStore(() => true);
  #service?: Service;

  constructor() {
    this.#load();
    addEventListener('storage', ({ key }) => {
      if (key === STATE_STORAGE_KEY) this.#load();
    });
  }

  async handle(request: Request): Promise<Response> {
    // Without storage, the demo runs in memory and no quota applies.
    const isCommand = request.url.endsWith(ROUTES.command.path);
    if (isCommand && this.isPersisted.getState() && !hasQuotaFor(await request.clone().text())) {
      const message =
        "This write exceeds the browser's storage quota. Use Faults → Reset demo to free it.";
      return createErrorResponse('too_large', message);
    }
    return (this.#service as Service).handle(request);
  }

  /** Returns an active owner key, creating a key or workspace if the user has removed it. */
  async getOwnerKey(): Promise<string> {
    const storedKey = readStorageItem(OWNER_KEY_STORAGE_KEY) ?? '';
    if (isActive(await this.store.findKey(getCredentialId(storedKey) ?? ''))) return storedKey;

    // Unlike `store.listWorkspaces`, this omits an import that a reload interrupted.
    const [existing] = await listWorkspaces(this.store);
    const { key } = existing
      ? await recoverWorkspace(this.store, existing.workspace_id, SAMPLE_OWNER)
      : await createWorkspace(this.store, {
          name: SAMPLE_NAME,
          actor: SAMPLE_OWNER,
          sample: true,
          journal: buildSampleJournal(new Date()),
        });
    writeStorageItem(OWNER_KEY_STORAGE_KEY, key);
    return key;
  }

  /** Deletes the workspace and its keys, drafts and preferences. */
  reset(): void {
    for (const name of listStorageKeys(STORAGE_PREFIX)) writeStorageItem(name, undefined);
    deleteStoredKey();
  }

  #load(): void {
    const saved: SerializedWorkspace[] = JSON.parse(readStorageItem(STATE_STORAGE_KEY) ?? '[]');
    const store = (this.store = createMemoryStore(saved));
    store.onChange(() =>
      this.isPersisted.setState(
        writeStorageItem(STATE_STORAGE_KEY, JSON.stringify(store.serialize())),
      ),
    );
    // Clients that poll the old store send a new request, which returns the other tab's write.
    this.#service?.endLongPolls();
    this.#service = createService(store);
  }
}
