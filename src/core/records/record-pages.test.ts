import { expect, test } from 'vitest';
import type { Client } from '#/core/api/client.ts';
import { LIMITS, type RouteInput } from '#/core/api/wire.ts';
import { openWorkspace } from '#/core/api/workspace.ts';
import { buildJournal, type Write } from '#/testing/builders.ts';
import { createMemoryService } from '#/testing/memory-service.ts';
import { getRemainingQueries, readRecordPages } from './record-pages.ts';

async function createWorkspace(count: number, getValue: (sequence: number) => string = String) {
  const writes = Array.from({ length: count }, (_, n): Write => [`k${n + 1}`, getValue(n + 1)]);
  const { client } = await createMemoryService({ journal: buildJournal(writes) });
  const requestedLimits: unknown[] = [];
  const watched: Client = (name, input) => {
    if (name === 'records') requestedLimits.push((input as RouteInput<'records'>).limit);
    return client(name, input);
  };
  return { workspace: await openWorkspace(watched), requestedLimits };
}

test('pages double, and only a full one has the next prefetched', async () => {
  const { workspace, requestedLimits } = await createWorkspace(2000);
  const seen = [];
  for await (const { records } of readRecordPages(workspace, { limit: 250 })) {
    seen.push({ size: records.length, requestCount: requestedLimits.length });
  }
  expect(seen).toEqual([
    { size: 250, requestCount: 1 },
    { size: 500, requestCount: 2 },
    { size: 1000, requestCount: 4 },
    { size: 250, requestCount: 4 },
  ]);
});

test('asks for nothing below the sequence that it is to reach', async () => {
  const { workspace, requestedLimits } = await createWorkspace(9);
  const pages = [];
  for await (const { records } of readRecordPages(workspace, { limit: 2, downTo: 5 })) {
    pages.push(records.map(({ sequence }) => sequence));
  }
  expect(pages).toEqual([
    [9, 8],
    [7, 6, 5],
  ]);
  expect(requestedLimits).toEqual([2, 3]);
});

test('a listing is split in two only if its first page indicates many more records', async () => {
  const { workspace } = await createWorkspace(50);
  const { records } = await workspace.call('records', {});
  const restBelow = (next_cursor: number) =>
    getRemainingQueries({}, { records, next_cursor, watermark: 10_100 });
  expect(restBelow(10_000)).toEqual([{ before: 10_000, downTo: 5000 }, { before: 5000 }]);
  expect(restBelow(8000)).toEqual([{ before: 8000 }]);
});

test('a search spans several pages, and misses nothing at their boundaries', async () => {
  const needles = [1, 2, 3, 4];
  const { workspace } = await createWorkspace(LIMITS.searchedSequences + 2, (sequence) =>
    needles.includes(sequence) ? 'needle' : 'hay',
  );
  const pages = [];
  for await (const { records } of readRecordPages(workspace, { containing: 'needle' })) {
    pages.push(records.map(({ sequence }) => sequence));
  }
  expect(pages).toEqual([
    [4, 3],
    [2, 1],
  ]);
});
