import { LIMITS, type Principal } from '#/core/api/wire.ts';
import { DeskError } from '#/core/utils/errors.ts';
import type { Access } from './access.ts';
import type { Snapshot, Store } from './db/store.ts';

interface Waiter {
  principal: Principal;
  wake(): void;
  /** The results since the latest change, shared by all the waiters that the change woke. */
  resultCache?: Map<string, Promise<unknown>>;
}

interface PollOptions<Result> {
  query: (snapshot: Snapshot) => Promise<Result>;
  /** Polls of one workspace with the same `queryKey` share one `query` call after each change. */
  queryKey: string;
  timeoutMs: number;
  signal: AbortSignal;
}

/** Keeps requests pending until their workspace changes. */
export class LongPoller {
  readonly #store: Store;
  readonly #waiters = new Set<Waiter>();
  readonly #waiterCountByKey = new Map<string, number>();
  #isStopped = false;

  constructor(store: Store) {
    this.#store = store;
    store.onChange((workspaceId) => this.#wakeWaiters(workspaceId));
  }

  /**
   * Runs `query` now and after each change, until the result `isReady` or its `version` differs
   * from the first. After a timeout, an abort or `stop()`, it returns the result of one last run.
   */
  async poll<Result extends { isReady: boolean; version: string }>(
    access: Access,
    options: PollOptions<Result>,
  ): Promise<Result> {
    const { principal } = access;
    const { timeoutMs, signal } = options;
    if ((this.#waiterCountByKey.get(principal.credential_id) ?? 0) >= LIMITS.waitersPerKey) {
      const message = `This key has reached the limit of ${LIMITS.waitersPerKey} waiting requests.`;
      throw new DeskError('rate_limited', message);
    }
    const waiter: Waiter = { principal, wake: () => undefined };
    let isExpired = signal.aborted;
    const expire = (): void => {
      isExpired = true;
      waiter.resultCache = undefined;
      waiter.wake();
    };
    const timer = setTimeout(expire, timeoutMs);
    signal.addEventListener('abort', expire);
    this.#waiters.add(waiter);
    this.#addToWaiterCount(principal, 1);
    try {
      let initialVersion: string | undefined;
      while (true) {
        // This is created before the query runs, so that a change during the query is not missed.
        const nextChange = new Promise<void>((resolve) => (waiter.wake = resolve));
        const result = await this.#runQuery(waiter, access, options);
        initialVersion ??= result.version;
        if (result.isReady || result.version !== initialVersion) return result;
        if (isExpired || this.#isStopped) return result;
        await nextChange;
      }
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', expire);
      this.#waiters.delete(waiter);
      this.#addToWaiterCount(principal, -1);
    }
  }

  /** Makes current and future polls return without waiting. */
  stop(): void {
    this.#isStopped = true;
    this.#wakeWaiters();
  }

  async #runQuery<Result>(
    { resultCache }: Waiter,
    access: Access,
    { query, queryKey }: PollOptions<Result>,
  ): Promise<Result> {
    if (!resultCache) return access.read(query);
    const { workspace_id } = access.principal;
    const cacheKey = `${workspace_id} ${queryKey}`;
    if (!resultCache.has(cacheKey))
      resultCache.set(cacheKey, this.#store.read(workspace_id, query));
    const result = (await resultCache.get(cacheKey)) as Result;
    // The shared read checks no key. Revocation is permanent, so checking afterwards is sufficient.
    await access.assertKeyActive();
    return result;
  }

  #wakeWaiters(workspaceId?: string): void {
    const resultCache: Waiter['resultCache'] = new Map();
    for (const waiter of this.#waiters) {
      if (workspaceId && waiter.principal.workspace_id !== workspaceId) continue;
      waiter.resultCache = resultCache;
      waiter.wake();
    }
  }

  #addToWaiterCount({ credential_id }: Principal, delta: number): void {
    const count = (this.#waiterCountByKey.get(credential_id) ?? 0) + delta;
    if (count > 0) this.#waiterCountByKey.set(credential_id, count);
    else this.#waiterCountByKey.delete(credential_id);
  }
}
