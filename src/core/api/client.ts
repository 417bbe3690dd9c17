import { delay } from '#/core/utils/delay.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { parseErrorResponse, type ResponseHead } from './response-error.ts';
import {
  buildAuthHeaders,
  ROUTES,
  type Route,
  type RouteInput,
  type RouteName,
  type RouteResponse,
} from './wire.ts';

/** The subset of `fetch` that the client uses. */
export type Fetch = (
  url: string,
  init: Omit<RequestInit, 'headers'> & {
    headers: Record<string, string>;
    body?: string;
    signal: AbortSignal;
  },
) => Promise<ResponseHead & { text(): Promise<string> }>;

export interface ClientOptions {
  /** The service's base URL, up to but not including `/v1/`. */
  url: string;
  key: string;
  /** Called once after a 401, since another process may have rotated the key. */
  rereadKey?: () => Promise<string>;
  /** The timeout of one request, in addition to the duration of a long poll's `wait`. */
  timeoutMs?: number;
  fetch?: Fetch;
}

/** Calls a route and returns its parsed response, or throws a DeskError. */
export type Client = <Name extends RouteName>(
  name: Name,
  input: RouteInput<Name>,
  signal?: AbortSignal,
) => Promise<RouteResponse<Name>>;

const DEFAULT_TIMEOUT_MS = 15_000;
const RATE_LIMIT = { retries: 4, maxDelaySeconds: 10 };

export function createClient(options: ClientOptions): Client {
  const { url, rereadKey, timeoutMs = DEFAULT_TIMEOUT_MS, fetch: send = globalFetch } = options;
  let { key } = options;

  async function sendRequest(route: Route, input: object, signal?: AbortSignal): Promise<unknown> {
    const { requestUrl, body } = encodeRequest(url, route, input);
    const limitMs = timeoutMs + ('wait' in input ? Number(input.wait) * 1000 : 0);
    const timeout = AbortSignal.timeout(limitMs);
    const sentKey = key;
    let response: Awaited<ReturnType<Fetch>>;
    let text: string;
    try {
      response = await send(requestUrl, {
        method: route.method,
        headers: {
          ...buildAuthHeaders(sentKey),
          ...(body && { 'content-type': 'application/json' }),
        },
        body,
        cache: 'no-store',
        credentials: 'same-origin',
        redirect: 'error',
        signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
      });
      text = await response.text();
    } catch {
      // The cause stays out of the message: for a bad header, it quotes the key.
      signal?.throwIfAborted();
      const { origin } = new URL(url);
      const reason = timeout.aborted
        ? `The server at ${origin} did not respond within ${limitMs / 1000} seconds.`
        : `The server at ${origin} could not be reached, or the connection was cut.`;
      throw new DeskError('unreachable', reason);
    }
    if (response.status >= 300) throw parseErrorResponse(response, text, sentKey);
    try {
      return route.response.parse(JSON.parse(text || '{}'));
    } catch {
      const reason = `The answer to ${route.path} is not in the workspace API's format.`;
      throw new DeskError('unreadable_answer', reason);
    }
  }

  return async <Name extends RouteName>(
    name: Name,
    input: RouteInput<Name>,
    signal?: AbortSignal,
  ) => {
    let mayRereadKey = rereadKey !== undefined;
    for (let retries = 0; ; retries++) {
      const sentKey = key;
      try {
        return (await sendRequest(ROUTES[name], input, signal)) as RouteResponse<Name>;
      } catch (error) {
        if (!(error instanceof DeskError)) throw error;
        if (error.code === 'unauthenticated' && mayRereadKey) {
          mayRereadKey = false;
          key = (await rereadKey?.()) ?? key;
          if (key !== sentKey) continue;
        }
        const seconds = Number(error.details.retry_after_seconds);
        const shouldRetry = retries < RATE_LIMIT.retries && seconds <= RATE_LIMIT.maxDelaySeconds;
        if (error.code !== 'rate_limited' || !shouldRetry) throw error;
        await delay(seconds * 1000, signal);
      }
    }
  };
}

// Looked up on each call, so that a mock installed later is used.
const globalFetch: Fetch = (url, init) => fetch(url, init);

function encodeRequest(
  url: string,
  route: Route,
  input: object,
): { requestUrl: string; body?: string } {
  const fields = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const path = route.path.replace(/\{(\w+)\}/, (_, name: string) =>
    encodeURIComponent(fields.get(name)),
  );
  const requestUrl = url.replace(/\/$/, '') + path;
  if (route.sends === 'body') return { requestUrl, body: JSON.stringify(input) };
  if (route.sends === 'query')
    return { requestUrl: `${requestUrl}?${new URLSearchParams([...fields])}` };
  return { requestUrl };
}
