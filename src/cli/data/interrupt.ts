const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Converts a termination signal to an abort, and raises it again once `task` has cleaned up. */
export async function runInterruptibly(
  task: (signal: AbortSignal) => Promise<void>,
): Promise<void> {
  const controller = new AbortController();
  const abort = (name: NodeJS.Signals): void => controller.abort(name);
  for (const name of SIGNALS) process.on(name, abort);
  try {
    await task(controller.signal).finally(() => {
      for (const name of SIGNALS) process.off(name, abort);
    });
  } catch (error) {
    if (controller.signal.aborted) process.kill(process.pid, controller.signal.reason);
    throw error;
  }
}
