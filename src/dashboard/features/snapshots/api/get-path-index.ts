import { keepPreviousData, queryOptions, type UseQueryOptions } from '@tanstack/react-query';
import type { RecordHead } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { maskCredentials } from '#/core/credentials/credentials.ts';
import { readSnapshots } from '#/core/snapshots/read-snapshots.ts';

/** This many records of the maximum size fit in one batch response. */
const BATCH_SIZE = 15;

/** The masked paths of each snapshot, by key. */
export type PathIndex = Map<string, string[]>;

/**
 * Reads each revision in `heads` once, and keeps only its paths. The listing's `containing` filter
 * cannot replace this: it is case-sensitive, it also matches file contents, and a core-only service
 * does not have it.
 */
export function pathIndexQueryOptions(
  workspace: Workspace,
  heads: readonly RecordHead[],
): UseQueryOptions<PathIndex> {
  const newestSequence = heads.reduce((max, { sequence }) => Math.max(max, sequence), 0);
  return queryOptions<PathIndex>({
    queryKey: ['snapshot-path-index', heads.length, newestSequence],
    queryFn: async ({ client, signal }) => {
      const getPathsKey = ({ key, revision }: RecordHead): unknown[] => [
        'snapshot-paths',
        key,
        revision,
      ];
      const getPaths = (head: RecordHead): string[] | undefined =>
        client.getQueryData(getPathsKey(head));
      client.setQueryDefaults(['snapshot-paths'], { gcTime: Infinity });

      const unread = heads.filter((head) => !getPaths(head));
      for (let offset = 0; offset < unread.length; offset += BATCH_SIZE) {
        signal.throwIfAborted();
        const batch = unread.slice(offset, offset + BATCH_SIZE);
        const stored = await readSnapshots(
          workspace,
          batch.map(({ key }) => key),
        );
        for (const head of batch) {
          const files = stored.find(({ key }) => key === head.key)?.snapshot.files ?? [];
          const paths = files.flatMap(({ path, change }) => [path, change?.old_path ?? []].flat());
          client.setQueryData(getPathsKey(head), maskCredentials(paths));
        }
      }
      return new Map(heads.map((head) => [head.key, getPaths(head) ?? []]));
    },
    placeholderData: keepPreviousData,
    staleTime: Infinity,
  });
}
