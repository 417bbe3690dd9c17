import { QueryClient } from '@tanstack/react-query';
import { expect, test } from 'vitest';
import { buildSnapshot, buildSnapshotFile } from '#/testing/snapshot-builders.ts';
import { createTestWorkspace, SERVICE_KINDS } from '#/testing/test-workspace.ts';
import { pathIndexQueryOptions } from './get-path-index.ts';

test.each(SERVICE_KINDS)('indexes several batches of snapshots on a %s service', async (kind) => {
  const keys = Array.from({ length: 20 }, (_, index) => `snapshot:${index}`);
  const { workspace } = await createTestWorkspace(
    keys.map((key) => [key, buildSnapshot([buildSnapshotFile(`${key}.ts`, 'text')])]),
    { kind },
  );
  const { records } = await workspace.call('batch', { keys, values: false });
  const index = await new QueryClient().fetchQuery(pathIndexQueryOptions(workspace, records));
  expect(index).toEqual(new Map(keys.map((key) => [key, [`${key}.ts`]])));
});
