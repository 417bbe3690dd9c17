import { mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { createStoreFixture } from '#/testing/conformance/store-fixture.ts';
import { describeConformance } from '#/testing/conformance/suite.ts';
import type { Database } from './database.ts';
import { getSqlitePath, openStore } from './open-store.ts';
import { createSqlStore } from './sql-store.ts';
import { openSqlite } from './sqlite.ts';

const root = mkdtempSync(join(tmpdir(), 'handoff-desk-'));
const createDirectory = () => mkdtempSync(join(root, 'data-'));
afterAll(() => rmSync(root, { recursive: true }));

async function openFixture(directory = createDirectory(), wrap = (database: Database) => database) {
  const database = await openSqlite(getSqlitePath(directory));
  const store = await createSqlStore(wrap(database));
  onTestFinished(() => store.close());
  return { database, ...(await createStoreFixture(store)) };
}

describe('conformance', () => describeConformance(() => openStore(createDirectory())));

test('flushes every commit, and makes its files readable only by their owner', async () => {
  const directory = createDirectory();
  const { database } = await openFixture(directory);
  const FULL = 2;
  expect(await database.run('pragma synchronous')).toEqual([{ synchronous: FULL }]);
  for (const suffix of ['', '-wal']) {
    expect(statSync(getSqlitePath(directory) + suffix).mode & 0o077).toBe(0);
  }
});

test("erases a deleted workspace's text from the database and its WAL", async () => {
  const directory = createDirectory();
  const { write, client, workspace_id } = await openFixture(directory);
  await write('note', 'private words '.repeat(10_000));
  await client('deleteWorkspace', { confirm: workspace_id });
  for (const suffix of ['', '-wal']) {
    expect(readFileSync(getSqlitePath(directory) + suffix).includes('private words')).toBe(false);
  }
});

test('rejects a database from a newer version without modifying it', async () => {
  const directory = createDirectory();
  const { database, store } = await openFixture(directory);
  await database.run('insert into schema_versions values (999)');
  await store.close();
  const before = readFileSync(getSqlitePath(directory));
  await expect(openStore(directory)).rejects.toThrow('A newer Handoff Desk wrote this database');
  expect(readFileSync(getSqlitePath(directory)).equals(before)).toBe(true);
});

test('rejects a file that is not a database without modifying it', async () => {
  const directory = createDirectory();
  writeFileSync(getSqlitePath(directory), 'Notes of mine. '.repeat(100));
  await expect(openStore(directory)).rejects.toThrow(
    `${getSqlitePath(directory)} is damaged: file is not a database`,
  );
  expect(readFileSync(getSqlitePath(directory), 'utf8')).toBe('Notes of mine. '.repeat(100));
});

test('ends a long poll when another connection writes', { timeout: 20_000 }, async () => {
  const directory = createDirectory();
  const [reader, writer] = [await openFixture(directory), await openFixture(directory)];
  const longPoll = reader.client('events', { wait: 25 });
  const { event } = await writer.write('note', 1, 0, writer.createClientForKey(reader.key));
  expect((await longPoll).events).toEqual([event]);
});

test('keeps exactly the acknowledged writes of a group commit when the database is full', async () => {
  const { database, store, workspace_id, client } = await openFixture();
  await database.run('pragma max_page_count = 60');
  const append = (key: string, size: number) =>
    store.write(workspace_id, async (transaction) => {
      const event = { key, revision: 1, actor: 'a', request_id: key, at: null, bytes: size };
      await transaction.appendEvent(event, JSON.stringify('x'.repeat(size)));
      return key;
    });
  const group = await Promise.allSettled([
    append('a', 1),
    append('large', 500_000),
    append('b', 1),
  ]);
  const acknowledged = group.flatMap((result) =>
    result.status === 'fulfilled' ? result.value : [],
  );
  expect(group[1]).toMatchObject({ reason: { errstr: 'database or disk is full' } });
  await append('later', 1);
  const { events } = await client('events', {});
  expect(events.map(({ record }) => record.key)).toEqual([...acknowledged, 'later']);
});

test('uses an index for every read, and lists records without reading the events table', async () => {
  const plans: string[] = [];
  const { client, write } = await openFixture(createDirectory(), (database) => ({
    ...database,
    read: (callback) =>
      database.read((run) =>
        callback(async (sql, parameters) => {
          const steps = await run(`explain query plan ${sql}`, parameters);
          plans.push(...steps.map((step) => (step as { detail: string }).detail));
          return run(sql, parameters);
        }),
      ),
  }));
  await write('note', 1);
  plans.length = 0;
  await client('records', { values: 'false', exclude_prefix: 'handoff:' });
  expect(plans.join('\n')).not.toContain('events');

  await client('records', { containing: '1' });
  await client('events', {});
  await client('batch', { keys: ['note'] });
  await client('history', { key: 'note' });
  expect(
    plans.filter(
      (step) =>
        /SCAN (?!json_each)|TEMP B-TREE|\(workspace_id=\?\)/.test(step) &&
        !step.includes('workspaces'),
    ),
  ).toEqual([]);
  expect(plans.join('\n')).toContain('(workspace_id=? AND key=? AND revision<?)');
});
