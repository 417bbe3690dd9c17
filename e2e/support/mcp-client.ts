import { Client as ClientV2 } from '@modelcontextprotocol/client';
import { StdioClientTransport as TransportV2 } from '@modelcontextprotocol/client/stdio';
import { Client as ClientV1 } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as TransportV1 } from '@modelcontextprotocol/sdk/client/stdio.js';
import { CLI_PATH } from './cli.ts';

/** One entry of an `mcpServers` configuration. */
export interface McpConfiguration {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd?: string;
}

type OnProgress = (progress: { progress: number; total?: number }) => void;

export type Agent = Awaited<ReturnType<typeof connectMcp>>;

export function buildMcpConfiguration(env: Record<string, string>): McpConfiguration {
  return { command: process.execPath, args: [CLI_PATH, 'mcp'], env };
}

/** Starts the server over real stdio. The v2 client negotiates the newest protocol. */
export async function connectMcp(configuration: McpConfiguration, sdk: 'v1' | 'v2' = 'v2') {
  const client = await (sdk === 'v1' ? connectV1 : connectV2)(configuration);
  return {
    listTools: async () => (await client.listTools()).tools,
    /**
     * Calls a tool. `json` is the parsed result, or undefined if the result is not a JSON object.
     */
    async call(name: string, input: object = {}, onprogress?: OnProgress) {
      const result = await client.callTool({ name, arguments: { ...input } }, onprogress);
      const content = result.content as { text: string }[];
      const text = content.map((part) => part.text).join('');
      const json = text.startsWith('{') ? JSON.parse(text) : undefined;
      return { isError: result.isError === true, text, json };
    },
    close: client.close,
  };
}

type Request = { name: string; arguments: Record<string, unknown> };
const CLIENT_INFO = { name: 'handoff-desk-tests', version: '1' };

async function connectV1(configuration: McpConfiguration) {
  const client = new ClientV1(CLIENT_INFO);
  await client.connect(new TransportV1(configuration));
  return {
    listTools: () => client.listTools(),
    callTool: (request: Request, onprogress?: OnProgress) =>
      client.callTool(request, undefined, { onprogress }),
    close: () => client.close(),
  };
}

async function connectV2(configuration: McpConfiguration) {
  const client = new ClientV2(CLIENT_INFO, { versionNegotiation: { mode: 'auto' } });
  await client.connect(new TransportV2(configuration));
  return {
    listTools: () => client.listTools(),
    callTool: (request: Request, onprogress?: OnProgress) =>
      client.callTool(request, { onprogress }),
    close: () => client.close(),
  };
}
