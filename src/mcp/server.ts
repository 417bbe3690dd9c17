import { Readable } from 'node:stream';
import { INVALID_REQUEST, McpServer, type ServerContext } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import type { DeskError } from '#/core/utils/errors.ts';
import type { ConnectionListener } from '#/node/connection.ts';
import type { Target } from '#/node/target.ts';
import { VERSION } from '#/node/version.ts';
import { createAdvertisedSchema } from './advertised-schema.ts';
import { listHandoffsTool } from './list-handoffs.ts';
import { readContextTool } from './read-context.ts';
import { readRecordsTool } from './read-records.ts';
import { filterRequests } from './request-filter.ts';
import { rotateCredentialTool } from './rotate-credential.ts';
import { saveSnapshotTool } from './save-snapshot.ts';
import { Session } from './session.ts';
import { callTool, createErrorResult, type Tool } from './tool.ts';
import { verifyHandoffTool } from './verify-handoff.ts';
import { saveHandoffTool, writeRecordTool } from './write-tools.ts';

const PROGRESS_INTERVAL_MS = 250;

export function getTools(target: Target): Tool[] {
  return [
    writeRecordTool,
    saveHandoffTool,
    readContextTool,
    saveSnapshotTool,
    listHandoffsTool,
    readRecordsTool,
    verifyHandoffTool,
    ...(target.keyFile ? [rotateCredentialTool] : []),
  ];
}

/** Serves until standard input closes. */
export function serveMcp(target: Target, onWarning: ConnectionListener['onWarning']): void {
  const session = new Session(target, onWarning);
  const refusedCalls = new Map<string | number, DeskError>();
  const requests = filterRequests(process.stdin, {
    onRefusedCall: (id, error) => refusedCalls.set(id, error),
    onDiscardedMessage({ message }) {
      const error = { code: INVALID_REQUEST, message };
      transport.send({ jsonrpc: '2.0', error }).catch(() => undefined);
    },
  });
  const transport = new StdioServerTransport(Readable.from(requests));

  const createServer = (): McpServer => {
    const server = new McpServer({ name: 'handoff-desk', version: VERSION });
    for (const tool of getTools(target)) {
      const { name, description, annotations } = tool;
      const inputSchema = createAdvertisedSchema(tool.input);
      server.registerTool(name, { description, inputSchema, annotations }, (input, context) => {
        const refusal = refusedCalls.get(context.mcpReq.id);
        if (!refusal) return callTool(tool, input, session, createProgressListener(context));
        refusedCalls.delete(context.mcpReq.id);
        return createErrorResult(refusal, annotations.readOnlyHint ? undefined : 'refused');
      });
    }
    return server;
  };
  serveStdio(createServer, { transport });
}

/** MCP requires progress to increase, so a later phase that restarts at zero is not reported. */
function createProgressListener({ mcpReq }: ServerContext): ConnectionListener['onProgress'] {
  const progressToken = mcpReq._meta?.progressToken;
  let [lastProgress, nextReportTime] = [0, 0];
  return (message, progress, total) => {
    if (
      progressToken === undefined ||
      progress <= lastProgress ||
      performance.now() < nextReportTime
    )
      return;
    [lastProgress, nextReportTime] = [progress, performance.now() + PROGRESS_INTERVAL_MS];
    const params = { progressToken, progress, total, message };
    mcpReq.notify({ method: 'notifications/progress', params }).catch(() => undefined);
  };
}
