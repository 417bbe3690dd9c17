import assert from 'node:assert/strict';
import { once } from 'node:events';
import { Agent, request, type IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import type { ApiRequest } from '../browser/probe.ts';

const agent = new Agent({ keepAlive: true });

/** Uses `node:http`, because `fetch` costs the client more CPU than a write costs the server. */
export async function sendRequest(
  url: string,
  { path, method, headers, body }: ApiRequest,
): Promise<string> {
  const options = { agent, method, headers: { ...headers, 'content-type': 'application/json' } };
  const clientRequest = request(url + path, options).end(JSON.stringify(body));
  const [response] = (await once(clientRequest, 'response')) as [IncomingMessage];
  const responseBody = await text(response);
  assert(response.statusCode! < 300, responseBody);
  return responseBody;
}
