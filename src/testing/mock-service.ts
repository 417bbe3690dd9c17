import { setupServer } from 'msw/node';
import { onTestFinished } from 'vitest';
import { Faults } from '#/mocks/faults.ts';
import { createMockHandlers } from '#/mocks/handlers.ts';
import { createMemoryService } from './memory-service.ts';

/**
 * Routes the global `fetch` to a new workspace through the demo's MSW handlers until the test ends.
 * The returned `client` bypasses MSW, so it still works while a fault is enabled.
 */
export async function startMockService(workspace?: Parameters<typeof createMemoryService>[0]) {
  const service = await createMemoryService(workspace);
  const faults = new Faults();
  const server = setupServer(...createMockHandlers(service, faults));
  server.listen({ onUnhandledFrame: 'error' });
  onTestFinished(() => server.close());
  return { ...service, faults, server };
}
