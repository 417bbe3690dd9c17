import { useEffect, useRef, useState } from 'react';
import type { HashFiles } from '#/core/manifests/check.ts';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import type { SelectedFile } from '#/dashboard/features/manifests/utils/file-selection.ts';
import {
  createWorkerHasher,
  type HashProgress,
} from '#/dashboard/features/manifests/utils/hash-in-worker.ts';

type HashingState<Result> =
  | { phase: 'idle' | 'cancelled' }
  | { phase: 'running'; progress?: HashProgress }
  | { phase: 'done'; result: Result }
  | { phase: 'failed'; error: DeskError };

export interface Hashing<Result> {
  state: HashingState<Result>;
  /** Resolves to the job's result, or to undefined if it failed or was aborted. */
  start: (
    job: (hashFiles: HashFiles<SelectedFile>) => Promise<Result>,
  ) => Promise<Result | undefined>;
  cancel: () => void;
  /** Aborts the job and clears its result. Call it when the job's inputs change. */
  reset: () => void;
}

/** Runs one hashing job at a time. An aborted job no longer updates `state`. */
export function useHashing<Result>(): Hashing<Result> {
  const [state, setState] = useState<HashingState<Result>>({ phase: 'idle' });
  const controllerRef = useRef<AbortController>(undefined);
  useEffect(() => () => controllerRef.current?.abort(), []);

  function abortAndSetPhase(phase: 'idle' | 'cancelled' | 'running'): void {
    controllerRef.current?.abort();
    setState({ phase });
  }

  return {
    state,
    cancel: () => abortAndSetPhase('cancelled'),
    reset: () => abortAndSetPhase('idle'),
    async start(job) {
      abortAndSetPhase('running');
      const { signal } = (controllerRef.current = new AbortController());
      const setStateUnlessAborted = (next: HashingState<Result>): void => {
        if (!signal.aborted) setState(next);
      };
      try {
        const result = await job(
          createWorkerHasher(signal, (progress) =>
            setStateUnlessAborted({ phase: 'running', progress }),
          ),
        );
        setStateUnlessAborted({ phase: 'done', result });
        return signal.aborted ? undefined : result;
      } catch (error) {
        setStateUnlessAborted({ phase: 'failed', error: toDeskError(error) });
      }
    },
  };
}
