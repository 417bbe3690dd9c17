import { getCredentialId } from '#/core/api/key-format.ts';
import { createFieldError, DeskError } from '#/core/utils/errors.ts';
import { isJsonEqual } from '#/core/utils/json-equal.ts';
import { isActive, issueKey } from '#/server/access.ts';
import type { Handlers } from './handlers.ts';

type KeyRoute = 'listKeys' | 'createKey' | 'revokeKey' | 'rotateKey' | 'deleteWorkspace';

export const keyHandlers: Handlers<KeyRoute> = {
  async listKeys(_, { read }) {
    const keys = await read((snapshot) => snapshot.listKeys());
    return { keys: keys.map(({ hash, workspace_id, ...info }) => info) };
  },

  createKey: (input, { write }) => write((transaction) => issueKey(transaction, input)),

  revokeKey: ({ credential_id }, { write }) =>
    write(async (transaction) => {
      const key = await transaction.getKey(credential_id);
      if (!key) throw new DeskError('not_found', 'The workspace has no key with this id.');
      if (!isActive(key)) return {};
      await transaction.revokeKey(credential_id, new Date().toISOString());
      const activeKeys = (await transaction.listKeys()).filter(isActive);
      if (activeKeys.some(({ scope }) => scope === 'owner')) return {};
      throw new DeskError('last_owner', 'This is the last owner key. Create another one first.');
    }),

  async rotateKey({ candidate, expected_principal }, { write, principal }) {
    const credential_id = getCredentialId(candidate);
    if (!credential_id) {
      const message = "Expected a key in this service's format.";
      throw createFieldError('invalid_request', [{ field: 'candidate', message }]);
    }
    if (!isJsonEqual(expected_principal, principal)) {
      throw new DeskError('principal_changed', 'The key does not belong to expected_principal.');
    }
    await write(async (transaction) => {
      await issueKey(transaction, principal, { key: candidate, credential_id });
      await transaction.revokeKey(principal.credential_id, new Date().toISOString());
    });
    return { credential_id };
  },

  async deleteWorkspace({ confirm }, { write, principal }) {
    if (confirm !== principal.workspace_id) {
      const message = 'Expected the id of this workspace.';
      throw createFieldError('invalid_request', [{ field: 'confirm', message }]);
    }
    await write((transaction) => transaction.deleteWorkspace());
    return {};
  },
};
