const SLICE_MS = 8;

let sliceStart = 0;

/** Yields to the event loop if the current time slice has exceeded `SLICE_MS`. */
export async function yieldToMain(): Promise<void> {
  if (performance.now() - sliceStart < SLICE_MS) return;
  // Browsers clamp and throttle timers, but not `MessageChannel` messages.
  const { port1, port2 } = new MessageChannel();
  await new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
  port1.close();
  sliceStart = performance.now();
}

/** A long computation that runs in short steps. */
export interface IncrementalTask {
  readonly isDone: boolean;
  step(): void;
}

/** Runs `task` synchronously until it is done or `budgetMs` has elapsed. */
export function runWithinBudget<Task extends IncrementalTask>(budgetMs: number, task: Task): Task {
  const deadline = performance.now() + budgetMs;
  while (!task.isDone && performance.now() < deadline) task.step();
  return task;
}

/** Runs the remaining steps of `task` between frames. Returns a function that cancels it. */
export function runInBackground(task: IncrementalTask, onDone?: () => void): () => void {
  let isCancelled = false;
  void (async () => {
    for (await yieldToMain(); !isCancelled && !task.isDone; await yieldToMain()) task.step();
    if (!isCancelled) onDone?.();
  })();
  return () => void (isCancelled = true);
}

const MAX_THROTTLE_INTERVAL_MS = 250;

/** A leading and trailing throttle whose interval doubles while calls keep arriving. */
export function throttle(callback: () => void, minIntervalMs = 16): () => void {
  const maxIntervalMs = Math.max(minIntervalMs, MAX_THROTTLE_INTERVAL_MS);
  let intervalMs = minIntervalMs;
  let isThrottled = false;
  let hasPendingCall = false;

  function invoke(): void {
    [isThrottled, hasPendingCall] = [true, false];
    setTimeout(() => {
      isThrottled = false;
      intervalMs = hasPendingCall ? Math.min(intervalMs * 2, maxIntervalMs) : minIntervalMs;
      if (hasPendingCall) invoke();
    }, intervalMs);
    callback();
  }

  return () => {
    if (isThrottled) hasPendingCall = true;
    else invoke();
  };
}
