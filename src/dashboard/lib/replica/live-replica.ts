import { createStore } from 'zustand';
import type { JournalEvent } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { ReplicaSync } from '#/core/replica/replica-sync.ts';
import type { Replica } from '#/core/replica/replica.ts';
import { delay } from '#/core/utils/delay.ts';
import { toDeskError, type DeskError } from '#/core/utils/errors.ts';
import { throttle, yieldToMain } from '#/dashboard/lib/scheduling.ts';

/** Limits re-renders during the initial load, which one render per page would slow down. */
const PROGRESS_INTERVAL_MS = 500;
const POLL_INTERVAL_MS = 3000;
/** How long the journal may take to return an acknowledged write before it is queried. */
const CONFIRMATION_TIMEOUT_MS = 2000;
const RETRY_MS = { initial: 500, max: 8000, maxRetryAfter: 3_600_000 };
/** Timers pause during system sleep, so the clock is polled instead of setting one long timer. */
const CLOCK_CHECK_INTERVAL_MS = 15_000;
const SLEEP_THRESHOLD_MS = 5000;

/** Loads a workspace's replica and keeps it in sync while the tab is visible. */
export class LiveReplica {
  /** Incremented when the replica or the connection state changes. */
  readonly version = createStore(() => 0);
  /** Incremented when the replica is reset because the server restored a backup. */
  readonly restoreCount = createStore(() => 0);
  /** Whether the first page has arrived. */
  hasRows = false;
  readonly firstRows = new Promise<void>((resolve) => {
    const unsubscribe = this.version.subscribe(() => {
      if (!this.hasRows) return;
      unsubscribe();
      resolve();
    });
  });
  /** The current connection error. The connection is retried automatically. */
  error?: DeskError;

  #sync: ReplicaSync;
  #connection = new AbortController();
  #clockTimer?: ReturnType<typeof setTimeout>;
  #confirmationTimer?: ReturnType<typeof setTimeout>;
  readonly #lifetime = new AbortController();
  readonly #workspace: Workspace;

  constructor(workspace: Workspace) {
    this.#workspace = workspace;
    this.#sync = this.#createSync();
    const signal = this.lifetime;
    document.addEventListener('visibilitychange', this.reconnect, { signal });
    window.addEventListener('online', this.reconnect, { signal });
    window.addEventListener('offline', this.reconnect, { signal });
    this.reconnect();
  }

  get replica(): Replica {
    return this.#sync.replica;
  }

  /** Aborted by `stop`. */
  get lifetime(): AbortSignal {
    return this.#lifetime.signal;
  }

  /** Aborts in-flight requests and resumes syncing from the current replica. */
  readonly reconnect = (): void => {
    this.#connection.abort();
    this.#connection = new AbortController();
    void this.#run(AbortSignal.any([this.#connection.signal, this.lifetime]));
  };

  /** Applies an acknowledged write to the replica before the journal returns it. */
  async applyEvent(event: JournalEvent): Promise<void> {
    clearTimeout(this.#confirmationTimer);
    // If a restore lost this write, the long poll never returns it, so a timeout forces a check.
    this.#confirmationTimer = setTimeout(() => {
      if (!this.error && this.#sync.isUnconfirmed(event)) this.reconnect();
    }, CONFIRMATION_TIMEOUT_MS);
    // A failure is safe to ignore, because the journal delivers the same event later.
    await this.#sync.applyEvents([event]).catch(() => {});
  }

  /** Resolves once every record has loaded, or the session has ended. */
  waitUntilComplete(): Promise<void> {
    return new Promise((resolve) => {
      const check = (): void => {
        if (!this.replica.isComplete && !this.lifetime.aborted) return;
        unsubscribe();
        resolve();
      };
      const unsubscribe = this.version.subscribe(check);
      this.lifetime.addEventListener('abort', check);
      check();
    });
  }

  stop(): void {
    this.#lifetime.abort();
    clearTimeout(this.#confirmationTimer);
    clearTimeout(this.#clockTimer);
  }

  #createSync(): ReplicaSync {
    return new ReplicaSync(this.#workspace, {
      yieldToMain,
      onChange: throttle(this.publish),
      onPage: throttle(this.publish, PROGRESS_INTERVAL_MS),
    });
  }

  async #run(signal: AbortSignal): Promise<void> {
    for (let retryMs = RETRY_MS.initial; !signal.aborted;) {
      const attempt = new AbortController();
      try {
        await this.#connect(AbortSignal.any([signal, attempt.signal]), () => {
          retryMs = RETRY_MS.initial;
        });
        return;
      } catch (error) {
        if (signal.aborted) return;
        attempt.abort();
        this.#setState({ error: toDeskError(error) });
        const retryAfterMs = Number(this.error?.details.retry_after_seconds ?? 0) * 1000;
        await delay(
          Math.max(retryMs, Math.min(retryAfterMs, RETRY_MS.maxRetryAfter)),
          signal,
        ).catch(() => {});
        retryMs = Math.min(retryMs * 2, RETRY_MS.max);
      }
    }
  }

  async #connect(signal: AbortSignal, onResponse: () => void): Promise<void> {
    const sync = this.#sync;
    await sync.start(signal);
    this.#setState({ hasRows: true });
    const followJournal = async (): Promise<void> => {
      await sync.catchUp(signal);
      this.#setState({ error: undefined });
      // A hidden tab releases its connection, because browsers allow only six per host.
      while (!sync.isOutdated && !document.hidden) {
        if (this.#workspace.supports('wait')) await sync.waitForEvents(signal);
        else await delay(POLL_INTERVAL_MS, signal).then(() => sync.catchUp(signal));
        onResponse();
      }
      if (sync.isOutdated && !signal.aborted) this.#resetReplica();
    };
    const loadRest = async (): Promise<void> => {
      await yieldToMain();
      await sync.loadRest(signal);
      this.publish();
    };
    await Promise.all([followJournal(), loadRest()]);
  }

  #resetReplica(): void {
    this.#sync = this.#createSync();
    this.#setState({ hasRows: false });
    this.restoreCount.setState(this.restoreCount.getState() + 1);
    this.reconnect();
  }

  #setState(state: Partial<Pick<LiveReplica, 'hasRows' | 'error'>>): void {
    if (Object.entries(state).every(([name, value]) => this[name as keyof this] === value)) return;
    Object.assign(this, state);
    this.publish();
  }

  /** Notifies subscribers that the replica has changed. */
  readonly publish = (): void => {
    this.#scheduleClockCheck();
    this.version.setState(this.version.getState() + 1);
  };

  #scheduleClockCheck(): void {
    clearTimeout(this.#clockTimer);
    if (this.lifetime.aborted) return;
    const dueAt = Math.min(this.replica.nextTimedChange, Date.now() + CLOCK_CHECK_INTERVAL_MS);
    this.#clockTimer = setTimeout(() => {
      const now = Date.now();
      // After system sleep, the connection may be broken without having raised an error.
      if (now - dueAt > SLEEP_THRESHOLD_MS && !document.hidden) this.reconnect();
      if (now < this.replica.nextTimedChange) return this.#scheduleClockCheck();
      this.replica.advanceTo(now);
      this.publish();
    }, dueAt - Date.now());
  }
}
