import { expect, test, vi } from 'vitest';
import type { Client } from '#/core/api/client.ts';
import { buildHandoff } from '#/testing/builders.ts';
import { createRestorableWorkspace } from '#/testing/restorable-workspace.ts';
import { ReplicaSync } from './replica-sync.ts';

async function createSync() {
  const { workspace, api, restore } = await createRestorableWorkspace([
    ['spec', 1],
    buildHandoff('a'),
  ]);
  const call = vi.fn(workspace.call);
  const sync = new ReplicaSync({ ...workspace, call: call as Client });
  return {
    sync,
    api,
    call,
    workspace,
    async load() {
      await sync.start();
      await sync.loadRest();
      await sync.catchUp();
    },
    async restoreAndWriteTwice() {
      await restore();
      await api.write(['spec', 2]);
      await api.write(buildHandoff('b'));
    },
  };
}

test('detects a lost event when two writes follow and no request fails', async () => {
  const { sync, api, load, restoreAndWriteTwice } = await createSync();
  await load();
  await api.write(buildHandoff('lost'));
  await sync.waitForEvents();
  expect(sync.isOutdated).toBe(false);
  await restoreAndWriteTwice();
  await sync.waitForEvents();
  expect(sync.isOutdated).toBe(true);
});

test.each(['waitForEvents', 'catchUp'] as const)(
  '%s detects a lost write that the view applied from its response',
  async (method) => {
    const { sync, api, load, restoreAndWriteTwice } = await createSync();
    await load();
    await sync.applyEvents([await api.write(buildHandoff('lost'))]);
    await restoreAndWriteTwice();
    await sync[method]();
    expect(sync.isOutdated).toBe(true);
  },
);

test('detects a lost write whose response arrives after the cursor passed its sequence', async () => {
  const { sync, api, load, restoreAndWriteTwice } = await createSync();
  const event = await api.write(buildHandoff('lost'));
  await restoreAndWriteTwice();
  await load();
  await sync.applyEvents([event]);
  expect(sync.isUnconfirmed(event)).toBe(true);
  await sync.catchUp();
  expect(sync.isOutdated).toBe(true);
});

test('detects a restore between the listing and the first read of the journal', async () => {
  const { sync, api, restoreAndWriteTwice } = await createSync();
  await api.write(buildHandoff('lost'));
  await sync.start();
  await restoreAndWriteTwice();
  await sync.catchUp();
  expect(sync.isOutdated).toBe(true);
});

test('detects the loss of an event that was applied before a request failed', async () => {
  const { sync, api, call, workspace, load, restoreAndWriteTwice } = await createSync();
  await load();
  await api.write(buildHandoff('lost'));
  call.mockImplementationOnce(workspace.call).mockRejectedValueOnce(new Error('Restarting'));
  await expect(sync.waitForEvents()).rejects.toThrow('Restarting');
  await restoreAndWriteTwice();
  await sync.catchUp();
  expect(sync.isOutdated).toBe(true);
});

test('confirms an acknowledged write that the journal returns', async () => {
  const { sync, api, load } = await createSync();
  await load();
  const event = await api.write(buildHandoff('b'));
  await sync.applyEvents([event]);
  await sync.waitForEvents();
  expect([sync.isOutdated, sync.isUnconfirmed(event)]).toEqual([false, false]);
});
