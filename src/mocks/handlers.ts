import { http, HttpResponse, type RequestHandler } from 'msw';
import { commandSchema, ROUTES } from '#/core/api/wire.ts';
import { authenticate } from '#/server/access.ts';
import type { Store } from '#/server/db/store.ts';
import { createErrorResponse } from '#/server/response.ts';
import type { Service } from '#/server/service.ts';
import { simulateConcurrentEdit } from './concurrent-edit.ts';
import type { Faults } from './faults.ts';

export interface MockBackend extends Pick<Service, 'handle'> {
  store: Store;
}

/** Creates MSW handlers that pass requests to the real service and inject the enabled `faults`. */
export function createMockHandlers(backend: MockBackend, faults: Faults): RequestHandler[] {
  function getOutageResponse(): Response | undefined {
    if (faults.has('offline')) return HttpResponse.error();
    if (faults.has('unavailable')) {
      return createErrorResponse('unavailable', 'The server is unavailable.');
    }
    if (faults.has('revoked_key'))
      return createErrorResponse('unauthenticated', 'The key was revoked.');
  }

  /** Subscribes to `faults`, so that an outage also ends a pending long poll. */
  function handleRead(request: Request): Promise<Response> {
    return new Promise((resolve, reject) => {
      const unsubscribe = faults.subscribe(() => {
        const response = getOutageResponse();
        if (response) resolve(response);
      });
      backend.handle(request).then(resolve, reject).finally(unsubscribe);
    });
  }

  async function handleCommand(request: Request): Promise<Response> {
    if (faults.has('concurrent_edit')) await injectConcurrentEdit(request.clone());
    const response = await backend.handle(request);
    return response.ok && faults.consume('lost_response') ? HttpResponse.error() : response;
  }

  async function injectConcurrentEdit(request: Request): Promise<void> {
    const [body, access] = await Promise.all([
      request.json(),
      authenticate(backend.store, request.headers.get('authorization')),
    ]).catch(() => []); // The service rejects an invalid request afterwards.
    const command = commandSchema.safeParse(body).data;
    if (access && command?.expected_revision && faults.consume('concurrent_edit')) {
      await simulateConcurrentEdit(access, command.key);
    }
  }

  return [
    http.post(
      `*${ROUTES.command.path}`,
      ({ request }) => getOutageResponse() ?? handleCommand(request),
    ),
    http.get('*/v1/*', ({ request }) => getOutageResponse() ?? handleRead(request)),
    http.all('*/v1/*', ({ request }) => getOutageResponse() ?? backend.handle(request)),
  ];
}
