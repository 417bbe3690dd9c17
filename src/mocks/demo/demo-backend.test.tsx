import { expect, it } from 'vitest';
import { createClient } from '#/core/api/client.ts';
import { createTestApi } from '#/testing/builders.ts';
import { DemoBackend } from './demo-backend.ts';

async function openDemo() {
  const backend = new DemoBackend();
  const client = createClient({
    url: 'http://localhost',
    key: await backend.getOwnerKey(),
    fetch: (url, { method, headers, body }) =>
      backend.handle(new Request(url, { method, headers, body })),
  });
  return createTestApi(client);
}

it('rejects a write that exceeds the localStorage quota, and persists the others', async () => {
  const demo = await openDemo();
  // jsdom's quota is 5,000,000 code units.
  localStorage.setItem('filler', 'x'.repeat(4_400_000));
  await expect(demo.write(['large', 'x'.repeat(900_000)])).rejects.toMatchObject({
    code: 'too_large',
  });
  await demo.write(['small', 'Fits']);
  const reloaded = await openDemo();
  expect(await reloaded.read('large')).toBeUndefined();
  expect(await reloaded.read('small')).toMatchObject({ value: 'Fits' });
});
