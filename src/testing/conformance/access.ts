import { expect, test } from 'vitest';
import type { Client } from '#/core/api/client.ts';
import { generateKey } from '#/core/api/key-format.ts';
import { SCOPES, type Scope } from '#/core/api/record.ts';
import { buildAuthHeaders, ROUTES, type RouteInput, type RouteName } from '#/core/api/wire.ts';
import { toDeskError } from '#/core/utils/errors.ts';
import type { CreateStoreFixture, StoreFixture } from './store-fixture.ts';

const SECRET = 'only-for-this-tenant';

type Target = Awaited<ReturnType<typeof createTarget>>;

/** Each route's allowed scopes and a valid input. It is independent of `ROUTES`, which it tests. */
const CASES: { [Name in RouteName]: [allowed: Scope[], (target: Target) => RouteInput<Name>] } = {
  workspace: [['read', 'write', 'owner'], () => ({})],
  events: [['read', 'write', 'owner'], () => ({})],
  records: [['read', 'write', 'owner'], () => ({})],
  batch: [['read', 'write', 'owner'], () => ({ keys: ['note'] })],
  history: [['read', 'write', 'owner'], () => ({ key: 'note' })],
  rotateKey: [
    ['read', 'write', 'owner'],
    ({ principal }) => ({
      candidate: generateKey().key,
      request_id: 'r',
      expected_principal: principal,
    }),
  ],
  command: [
    ['write', 'owner'],
    () => ({ key: 'note', value: 2, expected_revision: 1, request_id: 'r' }),
  ],
  listKeys: [['owner'], () => ({})],
  createKey: [['owner'], () => ({ actor: 'new', scope: 'owner' })],
  revokeKey: [['owner'], ({ principal }) => ({ credential_id: principal.credential_id })],
  deleteWorkspace: [['owner'], ({ principal }) => ({ confirm: principal.workspace_id })],
};

/** The error codes for another tenant's owner, on routes whose input refers to the target. */
const CROSS_TENANT_ERRORS: Partial<Record<RouteName, string>> = {
  command: 'revision_conflict',
  rotateKey: 'principal_changed',
  revokeKey: 'not_found',
  deleteWorkspace: 'invalid_request',
};

async function createTarget(fixture: StoreFixture, scope: Scope) {
  await fixture.write('note', SECRET);
  const { client } = await fixture.addMember('caller', scope);
  const { principal } = await client('workspace', {});
  const readState = () =>
    Promise.all([fixture.client('events', {}), fixture.client('listKeys', {})]);
  return { client, principal, readState };
}

function callRoute(client: Client, name: RouteName, target: Target) {
  return client(name, CASES[name][1](target)).then(
    (response) => ({ outcome: 'success', text: JSON.stringify(response) }),
    (error) => ({ outcome: toDeskError(error).code, text: JSON.stringify([error, `${error}`]) }),
  );
}

export function defineAccessTests(createFixture: CreateStoreFixture) {
  const names = Object.keys(ROUTES) as RouteName[];

  test.each(names.flatMap((name) => SCOPES.map((scope) => [name, scope] as const)))(
    '%s with the %s scope',
    async (name, scope) => {
      const target = await createTarget(await createFixture(), scope);
      const before = await target.readState();
      const { outcome } = await callRoute(target.client, name, target);
      expect(outcome).toBe(CASES[name][0].includes(scope) ? 'success' : 'forbidden');
      if (outcome === 'forbidden') expect(await target.readState()).toEqual(before);
    },
  );

  test.each(names)('%s rejects a revoked, unknown, altered or missing key', async (name) => {
    const fixture = await createFixture();
    const target = await createTarget(fixture, 'owner');
    await fixture.client('revokeKey', { credential_id: target.principal.credential_id });
    const before = await target.readState();
    const altered = fixture.key.slice(0, 20) + generateKey().key.slice(20);
    for (const client of [
      target.client,
      ...[generateKey().key, altered, ''].map(fixture.createClientForKey),
    ]) {
      expect((await callRoute(client, name, target)).outcome).toBe('unauthenticated');
    }
    expect(await target.readState()).toEqual(before);
  });

  test.each(names)(
    "%s with another tenant's key neither reads nor modifies the workspace",
    async (name) => {
      const target = await createTarget(await createFixture(), 'owner');
      const before = await target.readState();
      const { outcome, text } = await callRoute((await createFixture()).client, name, target);
      expect(outcome).toBe(CROSS_TENANT_ERRORS[name] ?? 'success');
      const { workspace_id, credential_id } = target.principal;
      for (const privateText of [SECRET, workspace_id, credential_id])
        expect(text).not.toContain(privateText);
      expect(await target.readState()).toEqual(before);
    },
  );

  test('rejects a write whose key is revoked while the body is being received', async () => {
    const fixture = await createFixture();
    const agent = await fixture.addMember('agent', 'write');
    const command = { key: 'late', value: 1, expected_revision: 0, request_id: 'r' };
    async function pull(stream: ReadableStreamDefaultController) {
      await fixture.client('revokeKey', { credential_id: agent.credential_id });
      stream.enqueue(new TextEncoder().encode(JSON.stringify(command)));
      stream.close();
    }
    const body = new ReadableStream({ pull }, { highWaterMark: 0 });
    const init = { method: 'POST', headers: buildAuthHeaders(agent.key), body, duplex: 'half' };
    expect((await fixture.sendRaw('/v1/commands/', init)).status).toBe(401);
    expect(await fixture.getWatermark()).toBe(0);
  });

  test('derives the workspace, actor and scope from the key', async () => {
    const fixture = await createFixture();
    const { client, credential_id } = await fixture.addMember('agent', 'write');
    expect(await client('workspace', {})).toEqual({
      name: 'Test',
      principal: {
        workspace_id: fixture.workspace_id,
        actor: 'agent',
        scope: 'write',
        credential_id,
      },
      features: ['records', 'wait', 'keys'],
    });
  });
}
