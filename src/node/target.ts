import { existsSync } from 'node:fs';
import { getCredentialId } from '#/core/api/key-format.ts';
import { DeskError } from '#/core/utils/errors.ts';
import { resolveDataDirectory } from './data-directory.ts';
import { keySchema, readKeyFile } from './key-file.ts';
import { DEFAULT_HOST, DEFAULT_PORT, readServerUrl } from './server-url.ts';

const DEFAULT_URL = `http://${DEFAULT_HOST}:${DEFAULT_PORT}`;

export interface TargetOptions {
  url?: string;
  keyFile?: string;
  /** The value of RSI_DATABASE_KEY. */
  key?: string;
  data?: string;
  /** The timeout of each request, in seconds. */
  timeout?: number;
}

/** The service to call and the key to authenticate with. */
export interface Target {
  url: string;
  key: string;
  keyFile?: string;
  hasPendingRotation: boolean;
  timeoutMs?: number;
}

/** Falls back to the data directory's owner key for a person, but never for an agent. */
export async function resolveTarget(
  options: TargetOptions,
  caller: 'person' | 'agent',
): Promise<Target> {
  const url = parseServiceUrl(
    options.url || ((await readServerUrl(resolveDataDirectory(options.data))) ?? DEFAULT_URL),
  );
  const keyFile = options.keyFile || (options.key ? undefined : getOwnerKeyFile(options, caller));
  const { key, pending } = keyFile ? await readKeyFile(keyFile) : { key: parseEnvKey(options.key) };
  if (!options.url && !getCredentialId(key)) {
    throw createConfigError(
      'This is not a Handoff Desk key, so it is sent only to an explicit URL. ' +
        'Check that it was copied whole, or set --url or HANDOFF_DESK_URL.',
    );
  }
  const timeoutMs = options.timeout && options.timeout * 1000;
  return { url, key, keyFile, hasPendingRotation: pending !== undefined, timeoutMs };
}

function getOwnerKeyFile({ url, data }: TargetOptions, caller: 'person' | 'agent'): string {
  const keyHint = 'Provide one with --key-file, HANDOFF_DESK_KEY_FILE or RSI_DATABASE_KEY.';
  if (caller === 'agent') {
    throw createConfigError(
      'An agent needs a key of its own. Use "Connect an agent" in the dashboard, or ' +
        `"handoff-desk key create --actor NAME --scope write". ${keyHint}`,
    );
  }
  const { keyFile } = resolveDataDirectory(data);
  if (url) {
    const hint = existsSync(keyFile) ? ` This machine's owner key is in ${keyFile}.` : '';
    throw createConfigError(`An explicit URL requires an explicit key. ${keyHint}${hint}`);
  }
  if (existsSync(keyFile)) return keyFile;
  throw createConfigError(`No key was found. ${keyHint} Or start a workspace: handoff-desk serve`);
}

function parseEnvKey(value = ''): string {
  const key = keySchema.safeParse(value.trim()).data;
  if (!key) throw createConfigError('RSI_DATABASE_KEY must contain one key and nothing else.');
  return key;
}

/**
 * Returns the URL without a trailing slash. Errors never quote `text`, because a sign-in link
 * contains a key.
 */
export function parseServiceUrl(text: string): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw createConfigError(`The URL must start with http:// or https://, like ${DEFAULT_URL}.`);
  }
  if (url.username || url.password || url.search || url.hash) {
    throw createConfigError('The URL must not contain a user name, password, query or fragment.');
  }
  return url.origin + url.pathname.replace(/\/(v1\/?)?$/, '');
}

function createConfigError(message: string): DeskError {
  return new DeskError('misconfigured', message);
}
