import { delay } from '#/core/utils/delay.ts';
import type { DeskError } from '#/core/utils/errors.ts';

const RETRY_DELAY_MS = { initial: 1000, max: 30_000 };

/** Makes one attempt. Returns the error that left the entry pending, or undefined to stop. */
type Attempt = () => Promise<DeskError | undefined>;

/** Repeats each entry's attempt with exponential backoff, in one tab at a time. */
export class OutboxSender {
  /** For each running entry, the controller that ends its current delay. */
  readonly #running = new Map<string, AbortController>();
  readonly #signal: AbortSignal;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
  }

  /** Starts sending the entry `id` after `initialDelayMs`, unless it is already running. */
  start(id: string, attempt: Attempt, initialDelayMs: number): void {
    if (!this.#running.has(id)) void this.#run(id, attempt, initialDelayMs);
  }

  /** Skips the current delay of every entry. */
  retryNow(): void {
    for (const controller of this.#running.values()) controller.abort();
  }

  async #run(id: string, attempt: Attempt, initialDelayMs: number): Promise<void> {
    let delayMs = initialDelayMs;
    for (let failureCount = 0; ; failureCount++) {
      const controller = new AbortController();
      this.#running.set(id, controller);
      if (delayMs > 0) {
        await delay(delayMs, AbortSignal.any([controller.signal, this.#signal])).catch(() => {});
      }
      const error = this.#signal.aborted ? undefined : await runExclusive(id, attempt);
      if (!error) break;
      const backoffMs = Math.min(RETRY_DELAY_MS.initial * 2 ** failureCount, RETRY_DELAY_MS.max);
      delayMs = Math.max(backoffMs, Number(error.details.retry_after_seconds ?? 0) * 1000);
    }
    this.#running.delete(id);
  }
}

/**
 * Browsers offer Web Locks only on HTTPS and localhost. Without them two tabs can send the same
 * request, which the service commits once because the request id is the same.
 */
function runExclusive(id: string, attempt: Attempt): ReturnType<Attempt> {
  return 'locks' in navigator ? navigator.locks.request(`outbox/${id}`, attempt) : attempt();
}
