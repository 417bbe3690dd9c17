import { connect, type Connection } from '#/node/connection.ts';
import { resolveTarget, type Target, type TargetOptions } from '#/node/target.ts';
import { printNote } from './output.ts';
import { showProgress } from './progress.ts';

/** The options of every command that calls the API. */
export type AccessOptions = Omit<TargetOptions, 'key'>;

export function getTarget(
  options: AccessOptions,
  caller: 'person' | 'agent' = 'person',
): Promise<Target> {
  return resolveTarget({ ...options, key: process.env.RSI_DATABASE_KEY }, caller);
}

export async function connectToWorkspace(options: AccessOptions): Promise<Connection> {
  return connect(await getTarget(options), { onProgress: showProgress, onWarning: printNote });
}
