import { fchmodSync, fstatSync } from 'node:fs';
import type { Client } from '#/core/api/client.ts';
import type { Scope } from '#/core/api/record.ts';
import { isInconclusive } from '#/core/api/write.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { DeskError, toDeskError } from '#/core/utils/errors.ts';
import { createFileError } from '#/node/files.ts';
import { connectToWorkspace, type AccessOptions } from './access.ts';
import { isJsonOutput, printFailure, printNote, printResult } from './output.ts';
import { formatTable } from './terminal-text.ts';

export async function runKeyCreate(
  options: AccessOptions & { actor: string; scope: Scope },
): Promise<void> {
  const { actor, scope } = options;
  await runKeyMutation(options, async (call) => {
    const { key, credential_id } = await call('createKey', { actor, scope });
    restrictOutputFile();
    printResult({ key, credential_id, actor, scope }, key);
    if (!isJsonOutput) {
      printNote(`Created ${scope} key ${credential_id} for ${actor}. It is shown only this once.`);
    }
  });
}

/** A shell creates the file for `> agent.key` with the umask's mode, usually world-readable. */
function restrictOutputFile(): void {
  try {
    if (fstatSync(process.stdout.fd).isFile()) fchmodSync(process.stdout.fd, 0o600);
  } catch (error) {
    // The key exists already, so it is printed regardless.
    printNote(createFileError('set mode 0600 on', 'standard output', error).message);
  }
}

export async function runKeyRevoke(credential_id: string, options: AccessOptions): Promise<void> {
  await runKeyMutation(options, async (call) => {
    await call('revokeKey', { credential_id });
    const text = `Revoked ${credential_id}. Copies of what it has read are not recalled.`;
    printResult({ credential_id, revoked: true }, text);
  });
}

export async function runKeyList(options: AccessOptions): Promise<void> {
  const call = await connectForKeyManagement(options);
  const { keys } = maskCredentials(await call('listKeys', {}));
  const rows = keys.map((key) => [
    key.credential_id,
    key.actor,
    key.scope,
    key.created_at,
    key.revoked_at ?? '-',
  ]);
  printResult({ keys }, formatTable([['ID', 'ACTOR', 'SCOPE', 'CREATED', 'REVOKED'], ...rows]));
}

async function runKeyMutation(
  options: AccessOptions,
  mutate: (call: Client) => Promise<void>,
): Promise<void> {
  const call = await connectForKeyManagement(options);
  try {
    await mutate(call);
  } catch (caught) {
    const error = toDeskError(caught);
    if (!isInconclusive(error)) return printFailure(error, 'refused');
    const message = `${error.message} It may have taken effect: check with "handoff-desk key list".`;
    printFailure(new DeskError(error.code, message), 'unknown');
  }
}

async function connectForKeyManagement(options: AccessOptions): Promise<Client> {
  const { workspace } = await connectToWorkspace(options);
  if (workspace.supports('keys')) return workspace.call;
  throw new DeskError('not_allowed', 'This service does not offer key management through its API.');
}
