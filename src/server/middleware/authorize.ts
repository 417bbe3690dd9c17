import type { MiddlewareHandler } from 'hono';
import { scopeAllows, type Scope } from '#/core/api/record.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { authenticate, type Access } from '#/server/access.ts';
import type { Store } from '#/server/db/store.ts';

/** Requires an active key whose scope includes `requiredScope`, and sets the `access` variable. */
export function authorize(
  store: Store,
  requiredScope: Scope,
): MiddlewareHandler<{ Variables: { access: Access } }> {
  return async (c, next) => {
    const access = await authenticate(store, c.req.raw.headers.get('authorization'));
    const { scope } = access.principal;
    if (!scopeAllows(scope, requiredScope)) {
      const message = `This route requires the ${requiredScope} scope, but the key has ${scope}.`;
      throw new DeskError('forbidden', message);
    }
    c.set('access', access);
    await next();
  };
}
