import { expect, onTestFinished, test, vi } from 'vitest';
import { buildHandoff } from '#/testing/builders.ts';
import { createRestorableWorkspace } from '#/testing/restorable-workspace.ts';
import { LiveReplica } from './live-replica.ts';

test('reloads when its own acknowledged write is lost and no other write follows', async () => {
  const { workspace, api, restore } = await createRestorableWorkspace([buildHandoff('kept')]);
  const event = await api.write(buildHandoff('lost'));
  await restore();
  const live = new LiveReplica(workspace);
  onTestFinished(() => live.stop());
  await vi.waitUntil(() => live.replica.isComplete, 20_000);

  await live.applyEvent(event);
  expect(live.replica.rows.size).toBe(2);
  await vi.waitUntil(() => live.restoreCount.getState() === 1 && live.replica.isComplete, 20_000);
  expect([...live.replica.rows.keys()]).toEqual(['handoff:launch:kept']);
});
