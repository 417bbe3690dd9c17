import { afterAll, beforeAll, describe } from 'vitest';
import type { Store } from '#/server/db/store.ts';
import { defineAccessTests } from './access.ts';
import { defineCommandTests } from './commands.ts';
import { defineEventTests } from './events.ts';
import { defineImportTests } from './import.ts';
import { defineKeyTests } from './keys.ts';
import { defineRecordTests } from './records.ts';
import { createStoreFixture } from './store-fixture.ts';

/** Defines the API tests that every store must pass. Each test has its own workspace. */
export function describeConformance(openStore: () => Promise<Store>) {
  let store: Store;
  beforeAll(async () => void (store = await openStore()));
  afterAll(() => store.close());
  const createFixture = () => createStoreFixture(store);

  describe('access', () => defineAccessTests(createFixture));
  describe('commands', () => defineCommandTests(createFixture));
  // The timeout is below the 25-second `wait`, so a long poll that is never woken fails its test.
  describe('events', { timeout: 20_000 }, () => defineEventTests(createFixture));
  describe('records', () => defineRecordTests(createFixture));
  describe('keys', () => defineKeyTests(createFixture));
  describe('import', () => defineImportTests(createFixture));
}
