import { expect, test } from 'vitest';
import { generateKey, getCredentialId } from '#/core/api/key-format.ts';
import { recoverWorkspace } from '#/server/workspaces.ts';
import type { CreateStoreFixture, StoreFixture } from './store-fixture.ts';

async function prepareRotation({ addMember }: StoreFixture) {
  const { client } = await addMember('agent', 'write');
  const { principal } = await client('workspace', {});
  const rotate = (candidate: string, expected_principal = principal) =>
    client('rotateKey', { candidate, request_id: 'r', expected_principal });
  return { client, principal, rotate };
}

export function defineKeyTests(createFixture: CreateStoreFixture) {
  test('lists keys oldest first, and neither lists nor stores their secrets', async () => {
    const { sendRaw, addMember, client, store } = await createFixture();
    const { key, credential_id } = await addMember('agent', 'read');
    await client('revokeKey', { credential_id });
    const time = expect.stringMatching(/Z$/);
    expect((await sendRaw('/v1/keys/')).json.keys).toEqual([
      expect.objectContaining({ actor: 'owner', revoked_at: null }),
      { credential_id, actor: 'agent', scope: 'read', created_at: time, revoked_at: time },
    ]);
    expect(JSON.stringify(await store.findKey(credential_id))).not.toContain(key.slice(-43));
  });

  test('revokes idempotently', async () => {
    const { addMember, client } = await createFixture();
    const { credential_id } = await addMember('agent', 'read');
    await client('revokeKey', { credential_id });
    const before = await client('listKeys', {});
    await client('revokeKey', { credential_id });
    expect(await client('listKeys', {})).toEqual(before);
  });

  test('keeps the last owner key when two owners revoke their keys concurrently', async () => {
    const fixture = await createFixture();
    const owners = [
      { ...fixture, credential_id: getCredentialId(fixture.key)! },
      await fixture.addMember('second', 'owner'),
    ];
    const revocations = owners.map(({ client, credential_id }) =>
      client('revokeKey', { credential_id }).then(
        () => 'revoked',
        ({ code }) => code,
      ),
    );
    const outcomes = await Promise.all(revocations);
    expect(outcomes.toSorted()).toEqual(['last_owner', 'revoked']);
    const { keys } = await owners[outcomes.indexOf('last_owner')]!.client('listKeys', {});
    expect(keys.filter(({ revoked_at }) => !revoked_at)).toHaveLength(1);
  });

  test('accepts one of two concurrent rotations, and activates only its candidate', async () => {
    const fixture = await createFixture();
    const { client, principal, rotate } = await prepareRotation(fixture);
    const candidates = [generateKey().key, generateKey().key];
    const responses = await Promise.all(
      candidates.map((key) => rotate(key).catch(() => undefined)),
    );
    const probes = [client, ...candidates.map(fixture.createClientForKey)].map((probe) =>
      probe('workspace', {}).then(
        (response) => response.principal,
        () => undefined,
      ),
    );
    expect(responses.filter(Boolean)).toHaveLength(1);
    const expected = responses.map((response) => response && { ...principal, ...response });
    expect(await Promise.all(probes)).toEqual([undefined, ...expected]);
  });

  test('leaves all keys unchanged when a rotation is rejected', async () => {
    const [fixture, other] = [await createFixture(), await createFixture()];
    const { principal, rotate } = await prepareRotation(fixture);
    const before = await fixture.client('listKeys', {});
    await expect(rotate('password')).rejects.toMatchObject({ code: 'invalid_request' });
    for (const existingKey of [fixture.key, other.key]) {
      await expect(rotate(existingKey)).rejects.toMatchObject({ code: 'request_conflict' });
    }
    for (const field of Object.keys(principal)) {
      const changed = rotate(generateKey().key, { ...principal, [field]: 'owner' });
      await expect(changed).rejects.toMatchObject({ code: 'principal_changed' });
    }
    expect(await fixture.client('listKeys', {})).toEqual(before);
    expect((await other.client('workspace', {})).principal.workspace_id).toBe(other.workspace_id);
  });

  test('deletes the journal, records and keys of only the given workspace', async () => {
    const [fixture, other] = [await createFixture(), await createFixture()];
    await Promise.all([fixture.write('note', 1), other.write('note', 1)]);
    await fixture.client('deleteWorkspace', { confirm: fixture.workspace_id });
    const remainingData = await fixture.store.read(fixture.workspace_id, async (snapshot) => [
      await snapshot.getWorkspace(),
      await snapshot.listKeys(),
      await snapshot.listEvents(0, 9),
      await snapshot.listRecords({ limit: 9 }),
    ]);
    expect(remainingData).toEqual([undefined, [], [], []]);
    expect((await other.client('records', {})).records).toHaveLength(1);
  });

  test('adds an owner key with recoverWorkspace', async () => {
    const { store, workspace_id, createClientForKey } = await createFixture();
    const { key } = await recoverWorkspace(store, workspace_id, 'operator');
    const { principal } = await createClientForKey(key)('workspace', {});
    expect(principal).toMatchObject({ workspace_id, actor: 'operator', scope: 'owner' });
  });
}
