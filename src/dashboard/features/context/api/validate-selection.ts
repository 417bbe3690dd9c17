import { keepPreviousData, queryOptions, useQuery, useQueryClient } from '@tanstack/react-query';
import { useMemo } from 'react';
import { formatPin, type Pin } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { readSelection } from '#/core/context/assemble-context.ts';
import type { ValidatedSelection } from '#/core/context/budget.ts';
import { getPinnedKeys } from '#/core/handoffs/backlinks.ts';
import type { Replica } from '#/core/replica/replica.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import type { ContextSelection } from '#/dashboard/lib/context-selection.ts';
import { useConnection, useReplica } from '#/dashboard/lib/replica/use-replica.ts';
import { useWorkspace } from '#/dashboard/lib/session/session-context.ts';

export interface SelectionValidation {
  /** Results in the order of `records`. A newly added handoff is absent until it is validated. */
  validated?: ValidatedSelection;
  error: DeskError | null;
  /** Validates the selection on the server now, and updates `validated` with the response. */
  revalidate: () => Promise<ValidatedSelection>;
  retry: () => void;
}

function selectionQueryOptions(
  workspace: Workspace,
  selection: ContextSelection,
  dependencyKey: string,
) {
  return queryOptions({
    queryKey: ['context', selection.project, dependencyKey],
    queryFn: () => readSelection(workspace, selection),
    enabled: selection.records.length > 0,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

/** Validates the selection on the server, and again whenever a record that it depends on changes. */
export function useSelectionValidation({
  project,
  records,
}: ContextSelection): SelectionValidation {
  const workspace = useWorkspace();
  const isOffline = useConnection().error !== undefined;
  const queryClient = useQueryClient();
  // The connection state is part of the key, so that a disconnect and a reconnect both refetch.
  const dependencyKey = useReplica(
    (replica) => `${isOffline} ${getDependencyKey(replica, records)}`,
  );
  const options = selectionQueryOptions(workspace, { project, records }, dependencyKey);
  const { data, error, refetch } = useQuery(options);

  const validated = useMemo(() => {
    const resultsByPin = new Map(
      data?.validationResults.map((result) => [formatPin(result.pin), result]),
    );
    const validationResults = records.flatMap((pin) => resultsByPin.get(formatPin(pin)) ?? []);
    return data && validationResults.length > 0 ? { ...data, validationResults } : undefined;
  }, [data, records]);

  async function revalidate(): Promise<ValidatedSelection> {
    // `fetchQuery` could reuse a request that started earlier, and an export needs a fresh read.
    const response = await readSelection(workspace, { project, records });
    queryClient.setQueryData(options.queryKey, response);
    return response;
  }
  return { validated, error, revalidate, retry: () => void refetch() };
}

/** Serializes the inputs of the validation. They are sorted, so that reordering does not refetch. */
function getDependencyKey(replica: Replica, records: Pin[]): string {
  const dependencies = records.map((pin) => {
    const row = replica.rows.get(pin.key);
    const sources = row?.handoff ? getPinnedKeys(row.handoff) : [];
    const revisions = sources.map((key) => replica.revisions.get(key)?.revision);
    const corrections = replica.getCorrections(pin.key).map(formatPin).sort();
    const isExpired = row?.attention.includes('expired');
    return [formatPin(pin), row?.revision, isExpired, revisions, corrections].join();
  });
  return dependencies.sort().join(' ');
}
