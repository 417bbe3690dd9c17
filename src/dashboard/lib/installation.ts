import { z } from 'zod';
import { API_URL, BASE_URL } from './base-urls.ts';

/** Whether the dashboard is served from a loopback host. */
export const IS_LOOPBACK = /^(localhost|.+\.localhost|127(\.\d+){3}|\[::1\])$/.test(
  BASE_URL.hostname,
);

const installationSchema = z.object({ command: z.string(), args: z.array(z.string()) });
type Installation = z.output<typeof installationSchema>;

const TIMEOUT_MS = 3000;

/** Returns the command that runs the server's CLI, or null unless the server is local. */
export async function findInstallation(): Promise<Installation | null> {
  if (!IS_LOOPBACK) return null;
  try {
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(new URL('installation.json', BASE_URL), { signal });
    return installationSchema.parse(await response.json());
  } catch {
    // A static host has no such file.
    return null;
  }
}

const GLOBAL_INSTALLATION: Installation = { command: 'handoff-desk', args: [] };

const quoteShellWord = (word: string): string =>
  /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;

/** Formats the CLI invocation with `words` as a POSIX shell command line. */
export function formatCommandLine(installation: Installation | null, words: string[]): string {
  const { command, args } = installation ?? GLOBAL_INSTALLATION;
  return [command, ...args, ...words].map(quoteShellWord).join(' ');
}

export function formatMcpConfiguration(installation: Installation | null, key: string): string {
  const { command, args } = installation ?? GLOBAL_INSTALLATION;
  const env = { HANDOFF_DESK_URL: API_URL.replace(/\/$/, ''), RSI_DATABASE_KEY: key };
  const server = { command, args: [...args, 'mcp'], env };
  return JSON.stringify({ mcpServers: { 'handoff-desk': server } }, null, 2);
}
