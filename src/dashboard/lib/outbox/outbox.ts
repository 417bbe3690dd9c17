import type { StoreApi } from 'zustand';
import { generateRequestId } from '#/core/api/ids.ts';
import type { Pin } from '#/core/api/record.ts';
import { getReadOnlyReason, type Workspace } from '#/core/api/workspace.ts';
import { checkNoCredentials } from '#/core/handoffs/save-checks.ts';
import type { DeskError } from '#/core/utils/errors.ts';
import { attemptBatch } from '#/core/writes/write-batch.ts';
import { getWrittenRevision, type WriteStep } from '#/core/writes/write-step.ts';
import { removeDraftVersion } from '#/dashboard/lib/drafts/draft-entries.ts';
import type { DraftStorage } from '#/dashboard/lib/drafts/draft-storage.ts';
import { removeNoteDrafts, restoreNoteDrafts } from '#/dashboard/lib/drafts/note-drafts.ts';
import type { LiveReplica } from '#/dashboard/lib/replica/live-replica.ts';
import { throttle } from '#/dashboard/lib/scheduling.ts';
import { planFollowUp } from './follow-up.ts';
import { migratePendingWrites } from './migrate-pending-writes.ts';
import { OptimisticUpdates } from './optimistic-updates.ts';
import {
  getFailedSteps,
  getPendingSteps,
  isPending,
  mergeSavedSteps,
  omitContent,
  rebaseEntry,
  skipPendingSteps,
  type OutboxEntry,
  type OutboxRequest,
} from './outbox-entry.ts';
import { OutboxQueue, type OutboxState } from './outbox-queue.ts';
import { OutboxSender } from './outbox-sender.ts';
import { getExpiredEntries, OutboxStorage } from './outbox-storage.ts';
import { findUndoTarget, planUndo } from './undo.ts';

/** The tab that adds an entry sends it. Other tabs take over after this delay, in case it closed. */
const TAKEOVER_DELAY_MS = 2000;

/**
 * The only path by which the dashboard writes records. An entry is stored before it is sent and is
 * retried until each step has a result, by whichever tab of this actor is open.
 */
export class Outbox {
  readonly store: StoreApi<OutboxState>;

  readonly #workspace: Workspace;
  readonly #live: LiveReplica;
  readonly #drafts: DraftStorage;
  readonly #queue: OutboxQueue;
  readonly #sender: OutboxSender;
  /** The entries that this tab added, resumed or sent. It reports their outcomes. */
  readonly #ownIds = new Set<string>();

  constructor(workspace: Workspace, live: LiveReplica, drafts: DraftStorage) {
    this.#workspace = workspace;
    this.#live = live;
    this.#drafts = drafts;
    this.#sender = new OutboxSender(live.lifetime);
    const storage = new OutboxStorage(workspace.principal);
    migratePendingWrites(drafts, storage);
    this.#queue = new OutboxQueue(storage, live.lifetime);
    this.store = this.#queue.store;

    for (const { id } of this.entries.filter(isPending)) this.#ownIds.add(id);
    this.store.subscribe(() => this.#startReadyEntries());
    this.#followReplica();
    this.#startReadyEntries();
  }

  get entries(): OutboxEntry[] {
    return this.#queue.entries;
  }

  /** Stores `request` and resolves to its finished entry, or to undefined if it is cancelled. */
  async submit(request: OutboxRequest): Promise<OutboxEntry | undefined> {
    // Checked first, so that no credential reaches the browser's storage.
    for (const { action } of request.steps) checkNoCredentials(action);
    const id = generateRequestId();
    this.#add(id, request);
    if (!this.store.getState().isStorageFull) removeNoteDrafts(this.#drafts, request.steps);
    return this.#queue.waitUntilFinished(id);
  }

  /** Reverts the triage entry `id`, by default the latest. Returns false if there is nothing to do. */
  undo(id = findUndoTarget(this.entries, Date.now())?.id): boolean {
    const entry = id && this.#queue.getEntry(id);
    if (!entry) return false;
    if (!isPending(entry)) return this.#addUndo(generateRequestId(), entry);
    const isWaitingOffline = !entry.isValidated && this.store.getState().errors[entry.id];
    if (isWaitingOffline) this.cancel(entry.id);
    else this.#queue.save({ ...entry, isUndoRequested: true });
    return true;
  }

  /** Stops sending a pending entry. A request that was already sent may still commit. */
  cancel(id: string): void {
    const entry = this.#queue.getEntry(id);
    if (!entry || !isPending(entry)) return;
    restoreNoteDrafts(this.#drafts, getPendingSteps(entry));
    if (entry.isValidated) this.#queue.save(omitContent(skipPendingSteps(entry)));
    else this.#queue.remove(id);
  }

  retryNow(): void {
    this.#sender.retryNow();
  }

  /** Hides the refusals of earlier writes to `keys`. */
  dismissFailures(keys: readonly string[]): void {
    const keySet = new Set(keys);
    for (const entry of this.entries) {
      const dismissed = getFailedSteps(entry).flatMap(({ key }) => (keySet.has(key) ? key : []));
      if (dismissed.length === 0) continue;
      this.#queue.save({ ...entry, dismissedKeys: [...entry.dismissedKeys, ...dismissed] });
    }
  }

  clear(): void {
    for (const { id } of this.entries) this.#queue.remove(id);
  }

  isOwnEntry({ id }: OutboxEntry): boolean {
    return this.#ownIds.has(id);
  }

  /** Returns `pin.revision` advanced past consecutive revisions that this tab wrote. */
  skipOwnRevisions({ key, revision }: Pin): number {
    const head = this.#live.replica.revisions.get(key);
    if (!head || head.revision <= revision) return revision;
    // The journal can deliver a write before its response does, while its step is still pending.
    const isLastWriter = head.actor === this.#workspace.principal.actor;
    for (const entry of this.entries.filter((entry) => this.isOwnEntry(entry))) {
      const step = entry.steps.find((step) => step.key === key && step.revision === revision);
      const isWritten = step?.result
        ? getWrittenRevision(step)
        : step && isLastWriter && entry.isValidated;
      if (isWritten && revision < head.revision) revision++;
    }
    return revision;
  }

  #add(id: string, { steps, cascadesPins = false, ...request }: OutboxRequest): void {
    this.#ownIds.add(id);
    this.dismissFailures(steps.map(({ key }) => key));
    this.#queue.save({
      ...request,
      id,
      createdAt: Math.max(Date.now(), (this.entries.at(-1)?.createdAt ?? 0) + 1),
      steps: steps.map((step, index) => ({ ...step, requestId: `${id}-${index}` })),
      cascadesPins,
      isValidated: false,
      dismissedKeys: [],
    });
  }

  #addUndo(id: string, target: OutboxEntry): boolean {
    const steps = planUndo(this.entries, target);
    if (steps.length === 0) return false;
    restoreNoteDrafts(this.#drafts, target.steps.filter(getWrittenRevision));
    const { cascadesPins } = target;
    this.#add(id, { source: { type: 'undo', entryId: target.id }, steps, cascadesPins });
    return true;
  }

  /** Starts each pending entry that shares no record with an earlier pending entry. */
  #startReadyEntries(): void {
    if (getReadOnlyReason(this.#workspace)) return;
    const busyKeys = new Set<string>();
    for (const entry of this.entries.filter(isPending)) {
      const { id, steps } = entry;
      if (!steps.some(({ key }) => busyKeys.has(key))) {
        const delayMs = this.isOwnEntry(entry) ? 0 : TAKEOVER_DELAY_MS;
        this.#sender.start(id, () => this.#attempt(id), delayMs);
      }
      for (const { key } of steps) busyKeys.add(key);
    }
  }

  async #attempt(id: string): Promise<DeskError | undefined> {
    const entry = this.#queue.reload(id);
    if (!entry || !isPending(entry)) return undefined;
    this.#ownIds.add(id);

    let latestSteps: WriteStep[] | undefined;
    const publishProgress = throttle(() => {
      const current = this.#queue.getPendingEntry(id);
      const updated = current && latestSteps && { ...current, steps: latestSteps };
      if (updated && isPending(updated)) this.#queue.showProgress(updated);
    });
    const { steps, error } = await attemptBatch(this.#workspace, entry, {
      shouldStop: () => this.#live.lifetime.aborted || !this.#queue.getPendingEntry(id),
      onValidated: (steps) => {
        const current = this.#queue.reload(id) && this.#queue.getPendingEntry(id);
        // If validation refused every step, `#finish` stores the entry.
        if (current && isPending({ ...current, steps })) {
          this.#queue.save({ ...current, steps, isValidated: true });
        }
        return current !== undefined;
      },
      onProgress: (steps) => {
        latestSteps = steps;
        publishProgress();
      },
      onEvent: (event) => void this.#live.applyEvent(event),
    });
    latestSteps = undefined;
    if (entry.followUp?.cascadesPins && !error) await this.#live.waitUntilComplete();
    // After sign-out the replica is incomplete, so the next session finishes the entry.
    if (this.#live.lifetime.aborted) return undefined;

    const current = this.#queue.reload(id);
    if (!current) return undefined;
    // If the entry was cancelled meanwhile, the steps that were in flight may have been saved.
    if (!isPending(current))
      return void this.#queue.save(omitContent(mergeSavedSteps(current, steps)));
    const updated = { ...current, steps };
    if (isPending(updated)) this.#queue.save(updated);
    else this.#finish(updated);
    this.#queue.setError(id, error);
    return error;
  }

  /** The entry is stored as finished last, so that a crash before that repeats the other effects. */
  #finish(entry: OutboxEntry): void {
    const { id, source, steps } = entry;
    const followUpSteps = planFollowUp(this.#live.replica, entry);
    if (followUpSteps.length > 0 && !this.#queue.getEntry(`${id}-next`)) {
      const source = { type: 'follow_up' } as const;
      this.#add(`${id}-next`, { source, steps: followUpSteps, cascadesPins: true });
    }
    for (const later of this.entries.filter(({ createdAt }) => createdAt > entry.createdAt)) {
      const rebased = isPending(later) ? rebaseEntry(later, entry) : later;
      if (rebased !== later) this.#queue.save(rebased);
    }
    removeNoteDrafts(this.#drafts, steps);
    restoreNoteDrafts(this.#drafts, getFailedSteps(entry));
    if (entry.isUndoRequested) this.#addUndo(`${id}-undo`, entry);
    if (source.type === 'form' && steps[0]?.result?.outcome === 'saved') {
      removeDraftVersion(this.#drafts, source.stamp);
    }
    this.#queue.save(omitContent(entry));
    for (const expired of getExpiredEntries(this.entries, Date.now())) {
      if (expired.id !== id) this.#queue.remove(expired.id);
    }
  }

  #followReplica(): void {
    const live = this.#live;
    const updates = new OptimisticUpdates(this.#workspace.principal.actor);
    const applyUpdates = (): void => {
      if (updates.apply(live.replica, this.entries)) live.publish();
    };
    this.store.subscribe(applyUpdates);

    let wasConnected = true;
    live.version.subscribe(() => {
      if (!wasConnected && !live.error) this.retryNow();
      wasConnected = !live.error;
      applyUpdates();
    });
    // After a restore, the revisions in finished entries can belong to other writes.
    live.restoreCount.subscribe(() => {
      for (const entry of this.entries) if (!isPending(entry)) this.#queue.remove(entry.id);
    });
  }
}
