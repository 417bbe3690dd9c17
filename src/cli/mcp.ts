import { serveMcp } from '#/mcp/server.ts';
import { getTarget, type AccessOptions } from './access.ts';
import { printNote } from './output.ts';

export async function runMcp(options: AccessOptions): Promise<void> {
  serveMcp(await getTarget(options, 'agent'), printNote);
  if (process.stdin.isTTY) printNote('Waiting for an MCP client on standard input. Ctrl+C stops.');
}
