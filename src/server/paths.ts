import type { Route } from '#/core/api/wire.ts';

/** Returns the request's path from `/v1/` on, without the base path that it was served under. */
export function getApiPath(request: Request): string {
  const { pathname } = new URL(request.url);
  return pathname.slice(pathname.lastIndexOf('/v1/'));
}

/** Converts the route's path to Hono patterns, with and without the optional trailing slash. */
export function getRoutePatterns({ path }: Route): string[] {
  const pattern = path.replace(/\{(\w+)\}/, ':$1');
  return [pattern, pattern.slice(0, -1)];
}
