import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';

export const CLI_PATH = resolve('dist/node/handoff-desk.js');

export interface CliOptions {
  env?: Record<string, string>;
  stdin?: string;
  cwd?: string;
}

export interface CliResult {
  status: number | null;
  stdout: string;
  stderr: string;
}

/** Returns the environment variables that select a workspace. */
export function buildAccessEnv(url: string, key: string) {
  return { HANDOFF_DESK_URL: url, RSI_DATABASE_KEY: key };
}

/** Starts the built command. It inherits no variable, so a developer's own key is never used. */
export function startCli(args: string[], { env = {}, stdin = '', cwd }: CliOptions = {}) {
  const child = spawn(process.execPath, [CLI_PATH, ...args], { env, cwd });
  child.stdin.on('error', () => undefined).end(stdin);
  return { child, finished: collectOutput(child) };
}

export function runCli(args: string[], options?: CliOptions): Promise<CliResult> {
  return startCli(args, options).finished;
}

/** Runs with `--json`, and fails unless stdout is exactly one document. */
export async function runCliJson(args: string[], options?: CliOptions) {
  const result = await runCli([...args, '--json'], options);
  return { ...result, json: JSON.parse(result.stdout) };
}

async function collectOutput(child: ChildProcess): Promise<CliResult> {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]!.setEncoding('utf8').on('data', (chunk) => (output[name] += chunk));
  }
  const [status] = await once(child, 'close');
  return { status, ...output };
}
