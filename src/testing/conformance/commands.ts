import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { MAX_SIZE_VALUE, type CreateStoreFixture } from './store-fixture.ts';

const command = {
  key: 'note',
  value: { a: 1, b: [{ c: 2, d: 3 }] },
  expected_revision: 0,
  request_id: 'r1',
};
const buildCommandPost = (valueJson: string) => ({
  method: 'POST',
  body: `{"key":"note","expected_revision":0,"request_id":"r1","value":${valueJson}}`,
});

export function defineCommandTests(createFixture: CreateStoreFixture) {
  test('increments the revision, and records the actor and time', async () => {
    const { write, client } = await createFixture();
    await write('note', 'first');
    const second = await client('command', { ...command, value: null, expected_revision: 1 });
    expect(second).toEqual({
      replayed: false,
      event: {
        sequence: 2,
        actor: 'owner',
        request_id: 'r1',
        at: expect.stringMatching(/^\d{4}-\d\d-\d\dT[\d:.]+Z$/),
        record: { key: 'note', revision: 2, value: null },
      },
    });
  });

  test.each([
    ['note', 0, 1],
    ['note', 2, 1],
    ['Note', 1, 0],
  ])('%s at expected revision %i conflicts with %i', async (key, expected, current_revision) => {
    const { write, getWatermark } = await createFixture();
    await write('note', 'first');
    const conflict = { code: 'revision_conflict', details: { current_revision } };
    await expect(write(key, 'second', expected)).rejects.toMatchObject(conflict);
    expect(await getWatermark()).toBe(1);
  });

  test('accepts exactly one of eight concurrent writes at the same revision', async () => {
    const { write, getWatermark } = await createFixture();
    await write('note', 0);
    const writes = Array.from({ length: 8 }, (_, index) =>
      write('note', index, 1).catch(({ code }) => code),
    );
    const outcomes = await Promise.all(writes);
    expect(outcomes.filter((outcome) => outcome === 'revision_conflict')).toHaveLength(7);
    expect(await getWatermark()).toBe(2);
  });

  test('applies eight concurrent identical requests once', async () => {
    const { client, getWatermark } = await createFixture();
    const responses = await Promise.all(
      Array.from({ length: 8 }, () => client('command', command)),
    );
    expect(responses.filter(({ replayed }) => !replayed)).toHaveLength(1);
    expect(await getWatermark()).toBe(1);
  });

  test('replays a request after later revisions, regardless of property order', async () => {
    const { client, write, getWatermark } = await createFixture();
    const { event } = await client('command', command);
    await write('note', 'later', 1);
    const reordered = { ...command, value: { b: [{ d: 3, c: 2 }], a: 1 } };
    expect(await client('command', reordered)).toEqual({ event, replayed: true });
    expect(await getWatermark()).toBe(2);
  });

  test.each([
    { key: 'other' },
    { expected_revision: 1 },
    { value: { ...command.value, a: '1' } },
    { value: JSON.parse('{"a":1,"b":[{"c":2,"d":3}],"__proto__":{}}') },
  ])('rejects a request_id that is reused with %j', async (overrides) => {
    const { client } = await createFixture();
    await client('command', command);
    const changed = client('command', { ...command, ...overrides });
    await expect(changed).rejects.toMatchObject({ code: 'request_conflict' });
  });

  test('scopes a request_id to the actor, not to the key', async () => {
    const { client, addMember } = await createFixture();
    await client('command', command);
    const [sameActor, otherActor] = [
      await addMember('owner', 'write'),
      await addMember('Owner', 'write'),
    ];
    expect((await sameActor.client('command', command)).replayed).toBe(true);
    expect((await otherActor.client('command', { ...command, key: 'other' })).replayed).toBe(false);
  });

  test.each([
    String.raw`"\u0000 \ud800 \udfff \r\n é 😀 \\\" ]}"`,
    '{"__proto__":{"a":1},"constructor":{},"toJSON":1}',
    '[0.1,1e+21,5e-324,9007199254740991,false,"",null]',
    '['.repeat(64) + ']'.repeat(64),
    JSON.stringify('['.repeat(100)),
  ])('returns %s unchanged from every route', async (json) => {
    const { sendRaw } = await createFixture();
    const responses = [
      await sendRaw('/v1/commands/', buildCommandPost(json)),
      await sendRaw('/v1/commands/', buildCommandPost(json)),
      await sendRaw('/v1/events/'),
      await sendRaw('/v1/records/'),
      await sendRaw('/v1/history/?key=note'),
      await sendRaw('/v1/records/batch/', { method: 'POST', body: '{"keys":["note"]}' }),
    ];
    for (const { text } of responses) expect(text).toContain(`"value":${json}}`);
  });

  test('round-trips any JSON value', async () => {
    const { write, client } = await createFixture();
    let revision = 0;
    const property = fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary' }), async (value) => {
      await write('note', value, revision++);
      const { records } = await client('batch', { keys: ['note'] });
      expect(JSON.stringify(records[0]!.value)).toBe(JSON.stringify(value));
    });
    await fc.assert(property, { numRuns: 50 });
  });

  test.each([
    ['one byte too many', JSON.stringify(`${MAX_SIZE_VALUE.slice(1)}é`), 413, '1,048,576 bytes'],
    ['one nesting level too many', '['.repeat(65) + ']'.repeat(65), 413, '64 levels'],
    ['a number outside the double range', '{"n":[1e999]}', 400, 'value: A number is too large'],
  ])('rejects a value with %s, and states the reason', async (_, json, status, reason) => {
    const { sendRaw, getWatermark } = await createFixture();
    const { json: body, status: actualStatus } = await sendRaw(
      '/v1/commands/',
      buildCommandPost(json),
    );
    expect([actualStatus, body.error.message]).toEqual([status, expect.stringContaining(reason)]);
    expect(await getWatermark()).toBe(0);
  });

  test('accepts a maximum-size value that consists of punctuation', async () => {
    const { sendRaw } = await createFixture();
    const json = `[${'[],'.repeat((MAX_SIZE_VALUE.length - 2) / 3)}[]]`;
    expect(json).toHaveLength(MAX_SIZE_VALUE.length + 2);
    expect((await sendRaw('/v1/commands/', buildCommandPost(json))).status).toBe(200);
  });

  test('accepts a maximum-size value whose non-ASCII characters are escaped', async () => {
    const { sendRaw } = await createFixture();
    const escaped = `"${'\\u00e9'.repeat(MAX_SIZE_VALUE.length / 2)}"`;
    expect((await sendRaw('/v1/commands/', buildCommandPost(escaped))).status).toBe(200);
  });
}
