import { printResult } from '#/cli/output.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { DEFAULT_HOST, DEFAULT_PORT, readServerUrl } from '#/node/server-url.ts';
import {
  formatCommandLine,
  withExistingStore,
  type DataContext,
  type DataOptions,
} from './data-context.ts';
import { getKeyFilePath, readLocalKey } from './local-keys.ts';

export function runLink(options: DataOptions & { sample?: boolean }): Promise<void> {
  const { sample = false } = options;
  return withExistingStore(options, async (data) => {
    const localKey = await readLocalKey(data, sample);
    if (!localKey) throw new DeskError('not_found', getMissingKeyHint(data, sample, options));
    const link = await buildSignInLink(data, localKey.key);
    printResult({ link }, link);
  });
}

/** The key goes in the URL fragment, which a browser never sends to a server. */
export async function buildSignInLink(
  { directory }: DataContext,
  key: string,
  url?: string,
): Promise<string> {
  url ??= (await readServerUrl(directory)) ?? `http://${DEFAULT_HOST}:${DEFAULT_PORT}/`;
  return `${url}#key=${key}`;
}

export function getMissingKeyHint(
  data: DataContext,
  sample: boolean,
  options: DataOptions,
): string {
  return [
    `There is no working key in ${getKeyFilePath(data, sample)}. Find the workspace, and get a new one:`,
    `  ${formatCommandLine(['workspace', 'list'], options)}`,
    `  ${formatCommandLine(['workspace', 'recover', 'ID'], options)}`,
    ...(sample ? ['If the sample is not listed, start the server with --sample.'] : []),
  ].join('\n');
}
