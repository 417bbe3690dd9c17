import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { openStore } from '#/server/db/open-store.ts';
import { openPostgres } from '#/server/db/postgres.ts';
import { describeConformance } from '#/testing/conformance/suite.ts';
import { queryPostgres, startPostgres } from '../../support/postgres.ts';

const postgres = await startPostgres();
afterAll(() => postgres.stop());

describe('conformance', () =>
  describeConformance(async () => openStore('', await postgres.createDatabase())));

test('servers that start together on an empty database migrate it once', async () => {
  const url = await postgres.createDatabase();
  const stores = await Promise.all([1, 2, 3, 4].map(() => openStore('', url)));
  await Promise.all(stores.map((store) => store.close()));
  expect(await queryPostgres(url, 'select * from schema_versions')).toEqual([{ version: 1 }]);
});

test('a database from a newer version is refused untouched', async () => {
  const url = await postgres.createDatabase();
  await queryPostgres(url, 'create table schema_versions as select 999 as version');
  await expect(openStore('', url)).rejects.toThrow('A newer Handoff Desk wrote this database');
  const tables = "select tablename from pg_tables where schemaname = 'public'";
  expect(await queryPostgres(url, tables)).toEqual([{ tablename: 'schema_versions' }]);
});

test.each([
  ['off', 'on'],
  ['remote_apply', 'remote_apply'],
])('with synchronous_commit %s, a write commits with %s', async (configured, expected) => {
  const url = new URL(await postgres.createDatabase());
  url.searchParams.set('options', `-c synchronous_commit=${configured}`);
  const database = openPostgres(url.href);
  onTestFinished(() => database.close());
  const rows = await database.write('lock', (run) => run('show synchronous_commit'));
  expect(rows).toEqual([{ synchronous_commit: expected }]);
});

test('a refused password is reported, and not repeated', async () => {
  const url = new URL(await postgres.createDatabase());
  url.password += 'x';
  const { message } = await openStore('', url.href).catch((error) => error);
  expect(message).toContain('password authentication failed');
  expect(message).not.toContain(url.password);
});
