import { once } from 'node:events';
import { request as forward, type IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { listenOnLoopback } from '#/testing/loopback.ts';

export type Fault =
  /** The server never sees the request. */
  | 'drop-before'
  /** The server handles the request, and the response is dropped. */
  | 'drop-after'
  | '503'
  /** The response is delayed by `delayMs`, or until the `until` promise resolves. */
  | { delayMs: number }
  | { until: Promise<unknown> };

export interface RecordedRequest {
  method: string;
  /** Includes the query string. */
  path: string;
  body: string;
}

export type FaultProxy = Awaited<ReturnType<typeof startFaultProxy>>;
type FaultRule = (request: RecordedRequest) => Fault | undefined;

/** A reverse proxy on loopback, in front of a server that the test started. */
export async function startFaultProxy(target: string) {
  const { origin, pathname } = new URL(target);
  const scheduledFaults: { fault: Fault; pattern: RegExp; onMatch: () => void }[] = [];
  const requests: RecordedRequest[] = [];
  let rule: FaultRule | undefined;

  function selectFault(request: RecordedRequest): Fault | undefined {
    const line = `${request.method} ${request.path}`;
    const index = scheduledFaults.findIndex(({ pattern }) => pattern.test(line));
    const [scheduled] = index < 0 ? [] : scheduledFaults.splice(index, 1);
    scheduled?.onMatch();
    return scheduled?.fault ?? rule?.(request);
  }

  const proxy = await listenOnLoopback(async (incoming, outgoing) => {
    try {
      const { method = 'GET', url: path = '/' } = incoming;
      const body = await buffer(incoming);
      const request = { method, path, body: body.toString() };
      requests.push(request);
      const fault = selectFault(request);
      if (fault === 'drop-before') return void outgoing.destroy();
      if (fault === '503') return void outgoing.writeHead(503).end('Service Unavailable');

      const headers = { ...incoming.headers, 'x-forwarded-for': incoming.socket.remoteAddress };
      const upstreamRequest = forward(origin, { method, path, headers, agent: false }).end(body);
      upstreamRequest.on('error', () => outgoing.destroy());
      outgoing.once('close', () => upstreamRequest.destroy());
      const [response] = (await once(upstreamRequest, 'response')) as [IncomingMessage];
      const content = await buffer(response);
      if (fault === 'drop-after') return void outgoing.destroy();
      if (fault) await ('until' in fault ? fault.until : setTimeout(fault.delayMs));
      // A browser silently resends on a reused connection that dies, which would hide a drop.
      outgoing
        .writeHead(response.statusCode!, { ...response.headers, connection: 'close' })
        .end(content);
    } catch {
      outgoing.destroy();
    }
  });

  return {
    ...proxy,
    url: proxy.url + pathname.replace(/\/$/, ''),
    requests,
    /**
     * Applies `fault` to the next request whose "METHOD /path?query" matches `pattern`. Resolves
     * when that request arrives.
     */
    failNext: (fault: Fault, pattern = /^POST .*\/v1\/commands\//) =>
      new Promise<void>((onMatch) => scheduledFaults.push({ fault, pattern, onMatch })),
    /** Selects the fault for every later request. Call it with no argument to remove the rule. */
    failAll: (next?: FaultRule) => void (rule = next),
  };
}

/** Returns a fault that delays a response until `open` is called. */
export function createGate() {
  const { promise, resolve } = Promise.withResolvers<void>();
  return { until: promise, open: resolve };
}
