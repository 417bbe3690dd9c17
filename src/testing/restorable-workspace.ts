import type { Client } from '#/core/api/client.ts';
import { openWorkspace } from '#/core/api/workspace.ts';
import { buildJournal, createTestApi, type Write } from './builders.ts';
import { createCoreOnlyService } from './core-only-service.ts';
import { createMemoryService } from './memory-service.ts';
import type { SERVICE_KINDS } from './test-workspace.ts';

/** A workspace whose `restore` discards every later write, without failing any request. */
export async function createRestorableWorkspace(
  backupWrites: Write[],
  kind: (typeof SERVICE_KINDS)[number] = 'bundled',
) {
  const createService = kind === 'bundled' ? createMemoryService : createCoreOnlyService;
  const journal = buildJournal(backupWrites);
  let service = await createService({ journal });
  const client: Client = (...request) => service.client(...request);
  return {
    workspace: await openWorkspace(client),
    api: createTestApi((await openWorkspace(client)).call),
    async restore() {
      service = await createService({ journal });
    },
  };
}
