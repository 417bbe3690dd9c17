import assert from 'node:assert/strict';
import { runCliJson } from '../../support/cli.ts';
import type { Agent } from '../../support/mcp-client.ts';

/** The JSON output of a command or tool. */
type Output = Awaited<ReturnType<typeof runCliJson>>['json'];
export type Validator = (output: Output) => unknown;

export async function measureTime<Result>(work: () => Promise<Result>): Promise<[number, Result]> {
  const start = performance.now();
  const result = await work();
  return [performance.now() - start, result];
}

/** Measures a CLI command from process start to exit. */
export async function timeCommand(
  args: string[],
  validate: Validator,
  options?: Parameters<typeof runCliJson>[1],
): Promise<number> {
  const [time, { status, json }] = await measureTime(() => runCliJson(args, options));
  const error = JSON.stringify(json.error);
  assert(status === 0 && validate(json), `Unexpected result from ${args[0]}: ${error}`);
  return time;
}

/** Measures a tool call's round trip over stdio. */
export async function timeTool(
  agent: Agent,
  name: string,
  input: object,
  validate: Validator,
): Promise<number> {
  const [time, { isError, json, text }] = await measureTime(() => agent.call(name, input));
  assert(!isError && validate(json), `Unexpected result from ${name}: ${text.slice(0, 300)}`);
  return time;
}
