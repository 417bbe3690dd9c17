import { expect, test } from 'vitest';
import { createStoreFixture } from '#/testing/conformance/store-fixture.ts';
import { describeConformance } from '#/testing/conformance/suite.ts';
import { createMemoryStore } from './memory-store.ts';

describeConformance(async () => createMemoryStore());

test('restores a store from its serialized state', async () => {
  const store = createMemoryStore();
  const first = await createStoreFixture(store);
  await first.write('note', 'kept');
  const second = await createStoreFixture(
    createMemoryStore(JSON.parse(JSON.stringify(store.serialize()))),
  );
  const { event } = await second.write('note', 'revised', 1, second.createClientForKey(first.key));
  expect(event).toMatchObject({ sequence: 2, record: { revision: 2 } });
});
