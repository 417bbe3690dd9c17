import { startTransition, useEffect, useMemo, useReducer } from 'react';
import {
  runInBackground,
  runWithinBudget,
  type IncrementalTask,
} from '#/dashboard/lib/scheduling.ts';

const SYNC_BUDGET_MS = 8;

/**
 * Runs a generator and returns its result, synchronously if it finishes within `SYNC_BUDGET_MS`.
 * Otherwise returns undefined while it runs in the background. `createGenerator` must be memoized.
 */
export function useIncrementalResult<Result>(
  createGenerator: () => Generator<void, Result>,
): Result | undefined {
  const [, rerender] = useReducer((count: number) => count + 1, 0);
  const task = useMemo(
    () => runWithinBudget(SYNC_BUDGET_MS, new GeneratorTask(createGenerator())),
    [createGenerator],
  );
  useEffect(() => {
    // A long task has a large result, and a transition keeps its render interruptible.
    if (!task.isDone) return runInBackground(task, () => startTransition(rerender));
  }, [task]);
  return task.result;
}

class GeneratorTask<Result> implements IncrementalTask {
  isDone = false;
  result?: Result;
  private readonly steps: Generator<void, Result>;

  constructor(steps: Generator<void, Result>) {
    this.steps = steps;
  }

  step(): void {
    const next = this.steps.next();
    if (next.done) [this.isDone, this.result] = [true, next.value];
  }
}
