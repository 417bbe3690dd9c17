import { QueryClient, QueryClientProvider } from '@tanstack/react-query';
import { act, renderHook, waitFor } from '@testing-library/react';
import { expect, test, vi } from 'vitest';
import type { RouteInput } from '#/core/api/wire.ts';
import { DeskError } from '#/core/utils/errors.ts';
import type { ActivityFilter } from '#/dashboard/features/activity/api/get-activity.ts';
import { useActivity } from './use-activity.ts';

const journal = { length: 0, pageSize: 0, requestCount: 0, isOffline: false };

/** Generates events on demand. `rare` wrote every 50,000th event, and `agent` wrote the rest. */
async function call(_: 'events', { after = 0, limit = 100 }: RouteInput<'events'>) {
  if (journal.isOffline) throw new DeskError('unreachable', 'Connection refused.');
  journal.requestCount++;
  const length = Math.min(limit, journal.pageSize, journal.length - after);
  const events = Array.from({ length }, (_, index) => {
    const sequence = after + index + 1;
    const record = { key: `handoff:p${sequence % 2}:${sequence}`, revision: 1, value: null };
    return { sequence, actor: sequence % 50_000 === 1 ? 'rare' : 'agent', record };
  });
  return { events, high_watermark: journal.length };
}

vi.mock('#/dashboard/lib/session/session-context.ts', () => ({ useWorkspace: () => ({ call }) }));
vi.mock('#/dashboard/lib/replica/use-replica.ts', () => ({
  useReplica: () => journal.length,
  useConnection: () => ({}),
}));

async function renderActivity(length: number, filter: ActivityFilter = {}, pageSize = 1000) {
  Object.assign(journal, { length, pageSize, requestCount: 0, isOffline: false });
  const client = new QueryClient({ defaultOptions: { queries: { retry: false } } });
  const { result, rerender } = renderHook(() => useActivity(filter), {
    wrapper: (props) => <QueryClientProvider client={client} {...props} />,
  });
  const waitForBatch = () => waitFor(() => expect(result.current.isLoadingOlder).toBe(false));
  async function loadAll() {
    while (result.current.unreadCount > 0) {
      const { unreadCount, loadOlder } = result.current;
      act(loadOlder);
      await waitFor(() => expect(result.current.unreadCount).toBeLessThan(unreadCount));
      await waitForBatch();
    }
  }
  await waitForBatch();
  const getSequences = () => result.current.events.map(({ sequence }) => sequence);
  return { result, rerender, loadAll, getSequences };
}

const getDescendingRange = (start: number, length = start) =>
  Array.from({ length }, (_, index) => start - index);

test('reads only the end of a long journal', async () => {
  const { getSequences } = await renderActivity(1_000_000);
  expect(getSequences()).toEqual(getDescendingRange(1_000_000, 100));
  expect(journal.requestCount).toBe(2);
});

test.each([1000, 7])('lists each event once and in order with a page size of %i', async (size) => {
  const { rerender, loadAll, getSequences } = await renderActivity(450, {}, size);
  for (journal.length of [470, 480]) rerender();
  await loadAll();
  await waitFor(() => expect(getSequences()).toEqual(getDescendingRange(480)));
});

test('pauses a search at the request limit, and resumes it', async () => {
  const filter = { actor: 'rare', project: 'p1' };
  const { result, loadAll, getSequences } = await renderActivity(100_000, filter);
  expect(journal.requestCount).toBe(21);
  expect(result.current).toMatchObject({ events: [], unreadCount: 81_500 });
  await loadAll();
  expect(getSequences()).toEqual([50_001, 1]);
});

test('restarts from the newest event when too many are new', async () => {
  const { rerender, getSequences } = await renderActivity(10);
  journal.length = 200_000;
  rerender();
  await waitFor(() => expect(getSequences()).toEqual(getDescendingRange(200_000, 100)));
  expect(journal.requestCount).toBe(4);
});

test('keeps loaded events after an error, and skips none on retry', async () => {
  const { result, getSequences } = await renderActivity(300);
  journal.isOffline = true;
  act(result.current.loadOlder);
  await waitFor(() => expect(result.current.error?.code).toBe('unreachable'));
  expect(getSequences()).toEqual(getDescendingRange(300, 100));
  journal.isOffline = false;
  act(result.current.retry);
  await waitFor(() => expect(getSequences()).toEqual(getDescendingRange(300)));
  expect(result.current.error).toBeNull();
});
