import type { Context, MiddlewareHandler } from 'hono';
import { LIMITS, ROUTES, type Route } from '#/core/api/wire.ts';
import { DeskError, parseInput } from '#/core/utils/errors.ts';
import { parseJson } from '#/server/json.ts';
import { readBody } from './body-limit.ts';

const decoder = new TextDecoder('utf-8', { fatal: true });

/** Parses the body, query or path with the route's schema, and sets the `input` variable. */
export function validateInput(route: Route): MiddlewareHandler<{ Variables: { input: unknown } }> {
  return async (c, next) => {
    c.set('input', parseInput(route.input, await readInput(c, route)));
    await next();
  };
}

async function readInput(c: Context, route: Route): Promise<unknown> {
  if (route.sends === 'query') return Object.fromEntries(new URL(c.req.url).searchParams);
  if (route.sends !== 'body') return c.req.param();
  const maxBytes = route === ROUTES.command ? LIMITS.commandBytes : LIMITS.otherBodyBytes;
  return parseJson(decodeUtf8(await readBody(c, maxBytes)), 1);
}

/** `c.req.text()` would replace invalid bytes, and a different value would be stored. */
function decodeUtf8(body: ArrayBuffer): string {
  try {
    return decoder.decode(body);
  } catch {
    throw new DeskError('invalid_request', 'The request body is not UTF-8.');
  }
}
