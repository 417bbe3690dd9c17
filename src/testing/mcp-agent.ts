import { getTools } from '#/mcp/server.ts';
import { Session } from '#/mcp/session.ts';
import { callTool } from '#/mcp/tool.ts';
import type { Target } from '#/node/target.ts';

export type Agent = ReturnType<typeof createAgent>;

/** Calls the MCP tools in this process, without the stdio transport. */
export function createAgent(options: Omit<Target, 'hasPendingRotation'>) {
  const target = { ...options, hasPendingRotation: false };
  const session = new Session(target, () => {});
  const tools = getTools(target);
  return {
    tools,
    async call(name: string, input: object = {}) {
      const tool = tools.find((candidate) => candidate.name === name)!;
      const result = await callTool(tool, JSON.parse(JSON.stringify(input)), session, () => {});
      const { text } = result.content[0] as { text: string };
      const json = text.startsWith('{') ? JSON.parse(text) : undefined;
      return { isError: result.isError === true, text, json };
    },
  };
}
