import { rmSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { printNote } from '#/cli/output.ts';
import { formatTable } from '#/cli/terminal-text.ts';
import { formatCommandLine, type DataContext, type DataOptions } from './data-context.ts';
import { buildSignInLink, getMissingKeyHint } from './link.ts';
import { readLocalKey } from './local-keys.ts';

export interface WelcomeOptions extends DataOptions {
  open: boolean;
  sample?: boolean;
}

/**
 * Opens the browser, and returns the sign-in instructions. They contain a key only if stdout is a
 * terminal, because a pipe may lead to a log.
 */
export async function startSignIn(
  data: DataContext,
  url: string,
  options: WelcomeOptions,
): Promise<string> {
  const primary = await readLocalKey(data, false);
  const sample = options.sample ? await readLocalKey(data, true) : undefined;
  const rows = [];
  for (const localKey of [primary, sample].filter((candidate) => candidate !== undefined)) {
    const { key, workspace } = localKey;
    const command = formatCommandLine(
      localKey === sample ? ['link', '--sample'] : ['link'],
      options,
    );
    const signInStep = process.stdout.isTTY ? await buildSignInLink(data, key, url) : command;
    rows.push([`  ${workspace.name}`, signInStep]);
  }

  const preferred = primary?.workspace.watermark ? primary : (sample ?? primary);
  if (preferred && options.open && process.stdout.isTTY) {
    void openSignInLink(data, await buildSignInLink(data, preferred.key, url)).catch(
      reportBrowserError,
    );
  }
  const heading = process.stdout.isTTY ? 'Sign in:' : 'For a sign-in link, run:';
  return [
    ...(rows.length > 0 ? [heading, formatTable(rows)] : []),
    ...(primary ? [] : [getMissingKeyHint(data, false, options)]),
  ].join('\n');
}

export async function startUpstreamSignIn(url: string, options: WelcomeOptions): Promise<string> {
  if (options.open && process.stdout.isTTY) void openBrowser(url).catch(reportBrowserError);
  return 'Sign in there with your key for the upstream service.';
}

/** Redirects through a private file, because a browser's arguments appear in the process list. */
async function openSignInLink({ directory }: DataContext, link: string): Promise<void> {
  const file = join(directory.path, 'sign-in.html');
  await rm(file, { force: true });
  const page = `<!doctype html><meta http-equiv="refresh" content="0;url=${link}">\n`;
  await writeFile(file, page, { flag: 'wx', mode: 0o600 });
  process.once('exit', () => rmSync(file, { force: true }));
  await openBrowser(pathToFileURL(file).href);
}

async function openBrowser(url: string): Promise<void> {
  await (await import('open')).default(url);
}

function reportBrowserError(): void {
  printNote('No browser could be opened. Open the link yourself.');
}
