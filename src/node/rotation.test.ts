import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { generateKey, getCredentialId } from '#/core/api/key-format.ts';
import { IDENTITY, RotationFake, type Fault } from '#/testing/rotation-fake.ts';
import { abandonRotation, recoverKey, rotateKey } from './rotation.ts';

const OUTAGES = ['no response', 403, 503] as const;

/** Leaves operation `op` pending, like a process that crashed before or after the key swap. */
async function createInterruptedRotation(when: 'before the swap' | 'after the swap') {
  const fake = new RotationFake();
  if (when === 'before the swap') fake.faults.rotate = 'no response';
  else fake.faults.candidate = 'no response';
  await rotateKey(fake, 'op');
  fake.faults = {};
  return fake;
}

function expectRotated(fake: RotationFake) {
  expect(fake.getActiveKeys()).toEqual([fake.keyState.key]);
  expect(fake.keyState.key).not.toBe(fake.firstKey);
  expect(fake.keyState.pending).toBeUndefined();
  expect(fake.violations).toEqual([]);
}

async function expectPending(fake: RotationFake, reason: string | RegExp) {
  const result = await rotateKey(fake, 'op');
  expect(result).toMatchObject({
    outcome: 'unknown',
    error: { message: expect.stringMatching(reason) },
  });
  expect(fake.keyState).toMatchObject({ key: fake.firstKey, pending: { operation_id: 'op' } });
  expect(new Set(fake.sent.map(({ candidate }) => candidate))).toEqual(
    new Set([fake.keyState.pending!.candidate]),
  );
  const output = JSON.stringify(result, ['error', 'message', 'details']);
  expect(output).not.toMatch(/nothing (changed|was)/i);
  for (const key of [fake.firstKey, fake.keyState.pending!.candidate]) {
    expect(output).not.toContain(key.slice(-20));
  }
  expect(fake.violations).toEqual([]);
}

async function expectRefused(fake: RotationFake, reason: RegExp) {
  const before = structuredClone(fake.keyState);
  const result = await rotateKey(fake, 'op');
  expect(result).toMatchObject({
    outcome: 'refused',
    error: { message: expect.stringMatching(reason) },
  });
  expect(result).toMatchObject({ error: { message: expect.stringMatching(/Nothing changed\.$/) } });
  expect([fake.sent, fake.keyState]).toEqual([[], before]);
}

test('verifies, saves, sends, probes the old key and then the new, and promotes', async () => {
  const fake = new RotationFake();
  const result = await rotateKey(fake, 'op');
  expect(fake.steps).toEqual(['verify', 'save pending', 'rotate', 'old', 'candidate', 'save']);
  expect(result).toEqual({
    outcome: 'rotated',
    operation_id: 'op',
    credential_id: getCredentialId(fake.keyState.key),
    replayed: false,
  });
  expectRotated(fake);
});

describe.each([
  ['a first rotation', async () => new RotationFake()],
  ['recovery before the swap', () => createInterruptedRotation('before the swap')],
  ['recovery after the swap', () => createInterruptedRotation('after the swap')],
])('in %s', (_, createFake) => {
  test.each(Object.keys(IDENTITY).concat('credential_id', 'a_field_never_seen'))(
    'a candidate with another %s is not promoted',
    async (field) => {
      const fake = await createFake();
      fake.candidateIdentity = { [field]: field === 'scope' ? 'owner' : 'other' };
      await expectPending(fake, field);
    },
  );

  test('a candidate that lacks a field is not promoted', async () => {
    const fake = await createFake();
    fake.candidateIdentity = { authority: undefined };
    await expectPending(fake, 'authority');
  });

  test.each(
    OUTAGES.flatMap((fault) => (['old', 'candidate'] as const).map((key) => [fault, key] as const)),
  )('%s on the %s key’s probe keeps the rotation pending across retries', async (fault, probe) => {
    const fake = await createFake();
    fake.faults[probe] = fault;
    for (let round = 0; round < 5; round++) await expectPending(fake, 'could not be checked');
    fake.faults = {};
    await recoverKey(fake);
    expectRotated(fake);
  });

  test('an old key that stays active keeps it pending', async () => {
    const fake = await createFake();
    fake.faults.old = 'accepted';
    await expectPending(fake, 'old key is still active');
  });

  test('two rejected keys are both kept', async () => {
    const fake = await createFake();
    fake.faults = { old: 401, candidate: 401 };
    await expectPending(fake, 'rejects both keys');
  });

  test('a promotion that cannot be saved is recovered without a second swap', async () => {
    const fake = await createFake();
    fake.faults.save = 'fails';
    await expectPending(fake, 'disk is full');
    const sent = fake.sent.length;
    fake.faults = {};
    expect(await recoverKey(fake)).toBe(fake.sent[0]!.candidate);
    expect(fake.sent).toHaveLength(sent);
    expectRotated(fake);
  });

  test('a response lost after the swap still ends in a promotion', async () => {
    const fake = await createFake();
    fake.faults.rotate = 'response lost';
    expect(await rotateKey(fake, 'op')).toMatchObject({ outcome: 'rotated' });
    expectRotated(fake);
  });

  test('a key that the server reflects as a field name stays out of the message', async () => {
    const fake = await createFake();
    fake.candidateIdentity = { [fake.firstKey]: true };
    await expectPending(fake, /differs in \[key\]/);
  });
});

test.each([...OUTAGES, 400, 409, 'ignored'] as const)(
  'retries identically after %s, and omits keys that the response echoes',
  async (fault) => {
    const fake = new RotationFake();
    fake.faults.rotate = fault;
    await expectPending(fake, 'has not activated the new key');
    await expectPending(fake, 'has not activated the new key');
    fake.faults = {};
    await recoverKey(fake);
    expect(fake.sent).toEqual(Array(4).fill(fake.sent[0]));
    expectRotated(fake);
  },
);

test('recovery sends nothing for an old key whose identity has changed', async () => {
  const fake = await createInterruptedRotation('before the swap');
  fake.identity.project = 'other';
  fake.steps = [];
  await expectPending(fake, /old key has a different identity.*project/);
  expect(fake.steps).toEqual(['old', 'candidate']);
});

describe('nothing is sent', () => {
  test.each([...OUTAGES, 401] as const)('when verification fails with %s', async (fault) => {
    const fake = new RotationFake();
    fake.faults.verify = fault;
    await expectRefused(fake, fault === 401 ? /revoked/ : /could not be checked/);
  });

  test('to a service without key management', async () => {
    const fake = new RotationFake();
    fake.features = [];
    await expectRefused(fake, /cannot rotate keys/);
  });

  test('when the pending rotation cannot be saved', async () => {
    const fake = new RotationFake();
    fake.faults['save pending'] = 'fails';
    await expectRefused(fake, /disk is full/);
  });

  test.each(Object.keys(IDENTITY))('when the key file has a different %s', async (field) => {
    const fake = new RotationFake();
    fake.keyState.principal = { ...IDENTITY, credential_id: 'any', [field]: 'read' };
    await expectRefused(fake, new RegExp(`different identity.*${field}`));
  });
});

test.each(['save pending', 'save'] as const)(
  'the outcome is unknown if step "%s" fails after writing the file',
  async (step) => {
    const fake = new RotationFake();
    fake.faults[step] = 'fails after writing';
    expect(await rotateKey(fake, 'op')).toMatchObject({ outcome: 'unknown' });
  },
);

test('a completed operation id gives its result again, even after later rotations', async () => {
  const fake = new RotationFake();
  const first = await rotateKey(fake, 'op');
  await rotateKey(fake, 'later');
  fake.steps = [];
  expect(await rotateKey(fake, 'op')).toEqual({ ...first, replayed: true });
  expect(fake.steps).toEqual([]);
});

test('another operation id waits for the pending one', async () => {
  const fake = await createInterruptedRotation('after the swap');
  fake.faults.old = 503;
  expect(await rotateKey(fake, 'next')).toMatchObject({ outcome: 'unknown' });
  expect(fake.keyState.pending?.operation_id).toBe('op');
  fake.faults = {};
  await rotateKey(fake, 'next');
  expect(fake.keyState.completed?.map(({ operation_id }) => operation_id)).toEqual(['op', 'next']);
  expectRotated(fake);
});

test('with no operation id, a pending rotation is finished and no other is begun', async () => {
  const fake = await createInterruptedRotation('after the swap');
  expect(await rotateKey(fake)).toMatchObject({ outcome: 'rotated', operation_id: 'op' });
  expect(fake.sent).toHaveLength(1);
});

test.each(['verify', 'candidate'])(
  'a process that lost its lock at step "%s" leaves the newer key in the file',
  async (step) => {
    const fake = new RotationFake();
    const newerState = { key: generateKey().key };
    fake.onStep = (reached) => reached === step && (fake.keyState = newerState);
    expect(await rotateKey(fake, 'op')).toMatchObject({ outcome: 'unknown' });
    expect(fake.keyState).toEqual(newerState);
  },
);

describe('abandoning', () => {
  test('stops retrying a rotation while the old key works and the candidate is refused', async () => {
    const fake = await createInterruptedRotation('before the swap');
    expect(await abandonRotation(fake)).toBe('op');
    fake.sent.length = 0;
    expect(await recoverKey(fake)).toBe(fake.firstKey);
    expect(fake.sent).toEqual([]);
    await expect(abandonRotation(fake)).rejects.toThrow('No rotation is pending.');
  });

  test.each(['no', 'a pending', 'an abandoned'])(
    'recovers the key when the request arrives late, with %s later rotation',
    async (later) => {
      const fake = await createInterruptedRotation('before the swap');
      await abandonRotation(fake);
      fake.faults.rotate = 'no response';
      if (later !== 'no') await rotateKey(fake, 'later');
      if (later === 'an abandoned') await abandonRotation(fake);
      fake.deliverDelayedRequest(0);
      expect(await recoverKey(fake)).toBe(fake.sent[0]!.candidate);
      expect(fake.keyState.abandoned).toBeUndefined();
      expectRotated(fake);
    },
  );

  test.each([true, false])(
    'rotates once for a repeated id (delivered: %s)',
    async (isDelivered) => {
      const fake = await createInterruptedRotation('before the swap');
      await abandonRotation(fake);
      if (isDelivered) fake.deliverDelayedRequest(0);
      expect(await rotateKey(fake, 'op')).toMatchObject({
        outcome: 'rotated',
        replayed: isDelivered,
      });
      expect(fake.keyState.key).toBe(fake.sent[0]!.candidate);
      expectRotated(fake);
    },
  );

  test('does not promote an abandoned key with another identity', async () => {
    const fake = await createInterruptedRotation('before the swap');
    await abandonRotation(fake);
    fake.deliverDelayedRequest(0);
    fake.identity.scope = 'owner';
    await expect(recoverKey(fake)).rejects.toThrow('differs in scope');
    expect(fake.keyState.key).toBe(fake.firstKey);
  });

  test.each([
    ['after the swap', {}],
    ['after the swap', { old: 'accepted' }],
    ['before the swap', { old: 401 }],
    ['before the swap', { old: 503 }],
    ['before the swap', { candidate: 'no response' }],
  ] as const)('is refused %s with %o', async (when, faults) => {
    const fake = await createInterruptedRotation(when);
    fake.faults = faults;
    await expect(abandonRotation(fake)).rejects.toThrow('stays pending');
    expect(fake.keyState.pending).toBeDefined();
  });
});

test('recovers a valid key after any sequence of faults', async () => {
  const optionalFault = (...faults: Fault[]) =>
    fc.option(fc.constantFrom(...faults), { nil: undefined, freq: 2 });
  const saves = optionalFault('fails', 'fails after writing');
  const faults = fc.record({
    verify: optionalFault(...OUTAGES),
    'save pending': saves,
    rotate: optionalFault(...OUTAGES, 'response lost', 'ignored'),
    old: optionalFault(...OUTAGES),
    candidate: optionalFault(...OUTAGES),
    save: saves,
  });
  const attempts = fc.array(
    fc.tuple(faults, fc.constantFrom('a', 'b', 'c', 'abandon'), fc.nat(10)),
  );
  await fc.assert(
    fc.asyncProperty(attempts, async (run) => {
      const fake = new RotationFake();
      for (const [attemptFaults, operation, delayedRequestIndex] of run) {
        fake.deliverDelayedRequest(delayedRequestIndex);
        fake.faults = attemptFaults;
        const active = fake.getActiveKeys();
        if (operation === 'abandon') await abandonRotation(fake).catch(() => undefined);
        else if ((await rotateKey(fake, operation)).outcome === 'refused') {
          expect(fake.getActiveKeys()).toEqual(active);
        }
      }
      fake.faults = {};
      expect([await recoverKey(fake)]).toEqual(fake.getActiveKeys());
      expect(fake.violations).toEqual([]);
    }),
    { numRuns: 200 },
  );
});
