import { getDriverMessage } from './db/open-store.ts';
import type { Store } from './db/store.ts';
import { createService, type Service } from './service.ts';

/** Handles `/v1/` requests, with either the bundled service or an upstream one. */
export interface Backend extends Service {
  isHealthy(): Promise<boolean>;
}

export function createStoreBackend(store: Store, log: (line: string) => void): Backend {
  return {
    ...createService(store, (error) => log(`The database failed: ${getDriverMessage(error)}`)),
    isHealthy: () =>
      store.findKey('').then(
        () => true,
        () => false,
      ),
  };
}
