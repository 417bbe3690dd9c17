import { useMutation, type UseMutationResult } from '@tanstack/react-query';
import { useMemo } from 'react';
import { useStore } from 'zustand';
import type { DeskError } from '#/core/utils/errors.ts';
import type { WriteStep } from '#/core/writes/write-step.ts';
import { useSession } from '#/dashboard/lib/session/session-context.ts';
import {
  getFailedSteps,
  getPendingSteps,
  type OutboxEntry,
  type OutboxRequest,
} from './outbox-entry.ts';
import type { OutboxState } from './outbox-queue.ts';

/** Adds a request to the outbox. The mutation succeeds once every step is saved or refused. */
export function useOutboxMutation(): UseMutationResult<
  OutboxEntry | undefined,
  DeskError,
  OutboxRequest
> {
  const { outbox } = useSession();
  return useMutation({ mutationFn: (request) => outbox.submit(request) });
}

export function useOutboxState<Selected>(selector: (state: OutboxState) => Selected): Selected {
  return useStore(useSession().outbox.store, selector);
}

/** Returns, by record key, the step that was refused or is waiting for a retry. */
export function useUnsavedSteps(): ReadonlyMap<string, WriteStep> {
  const entries = useOutboxState((state) => state.entries);
  const errors = useOutboxState((state) => state.errors);
  return useMemo(() => {
    const steps = entries.flatMap((entry) => [
      ...getFailedSteps(entry),
      ...(errors[entry.id] ? getPendingSteps(entry) : []),
    ]);
    return new Map(steps.map((step) => [step.key, step]));
  }, [entries, errors]);
}
