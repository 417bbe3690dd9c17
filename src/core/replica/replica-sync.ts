import { JournalCursor, type JournalPage } from '#/core/api/journal-cursor.ts';
import type { WorkspaceRecord } from '#/core/api/record.ts';
import { toRecord } from '#/core/api/to-record.ts';
import { LIMITS, type JournalEvent, type RouteResponse } from '#/core/api/wire.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { getHandoffPrefix, HANDOFF_PREFIX } from '#/core/handoffs/handoff.ts';
import { readRecords } from '#/core/records/read-records.ts';
import {
  getRemainingQueries,
  readRecordPages,
  type PageQuery,
} from '#/core/records/record-pages.ts';
import { Replica } from './replica.ts';
import { UnconfirmedRevisions } from './unconfirmed-revisions.ts';

/** Small, so that the first rows show at once. */
const FIRST_PAGE_SIZE = 50;
const RECORDS_PER_SLICE = 100;

export interface SyncOptions {
  /** Lists only this project's handoffs. Journal events of every project are still applied. */
  project?: string;
  /** Called when the journal has changed the replica, and when the replica becomes complete. */
  onChange?: () => void;
  /** Called when a page of a listing has been applied. */
  onPage?: () => void;
  /** Awaited between slices of work, so that a page can stay responsive. */
  yieldToMain?: () => Promise<void> | void;
}

/** Fills a Replica from the listings, and keeps it up to date from the journal. */
export class ReplicaSync {
  readonly replica = new Replica(Date.now());
  /** Set when a backup was restored. The replica is then invalid, so start a new sync. */
  isOutdated = false;

  #cursor?: JournalCursor;
  #listingWatermark = 0;
  readonly #unconfirmed = new UnconfirmedRevisions();
  /** The remainder of each listing, so that it can resume after a failed request. */
  readonly #pendingQueries = new Set<PageQuery>();
  readonly #sources: PageQuery = { exclude_prefix: HANDOFF_PREFIX, values: 'false' };
  private readonly workspace: Workspace;
  readonly options: SyncOptions;

  constructor(workspace: Workspace, options: SyncOptions = {}) {
    this.workspace = workspace;
    this.options = options;
  }

  /** Loads the newest handoffs. The journal is followed from their watermark. */
  async start(signal?: AbortSignal): Promise<void> {
    if (this.#cursor) return;
    const query = { prefix: getHandoffPrefix(this.options.project) };
    const page = await this.workspace.call('records', { ...query, limit: FIRST_PAGE_SIZE }, signal);
    await this.#applyRecordPage(query, page, signal);
    this.#cursor = new JournalCursor(this.workspace.call, page.watermark);
    for (const rest of [this.#sources, ...getRemainingQueries(query, page)])
      this.#pendingQueries.add(rest);
  }

  /** Loads everything else. Sources go first, so that each handoff is assessed only once. */
  async loadRest(signal?: AbortSignal): Promise<void> {
    if (this.#pendingQueries.has(this.#sources)) await this.#loadListing(this.#sources, signal);
    const listings = [...this.#pendingQueries].map((query) => this.#loadListing(query, signal));
    // Wait for every listing before throwing, so that a retry does not overlap one.
    await Promise.allSettled(listings);
    await Promise.all(listings);
  }

  /** Reads the journal to its end, first checking that it is still the same journal. */
  async catchUp(signal?: AbortSignal): Promise<void> {
    const cursor = this.#cursor as JournalCursor;
    for (let isBehind = true; isBehind && !this.isOutdated;) {
      isBehind = await this.#applyPage(() => cursor.verifyAndRead(signal), signal);
    }
    if (this.isOutdated) return;
    const { call } = this.workspace;
    if (!(await this.#unconfirmed.confirmUpTo(cursor.position, call, signal)))
      this.isOutdated = true;
  }

  /** Waits for the next events, on a service that offers it. */
  async waitForEvents(signal?: AbortSignal): Promise<void> {
    const cursor = this.#cursor as JournalCursor;
    // A database can lose commits without failing the wait. The check follows the update of the
    // replica, so that it adds no latency.
    const isBehind = await this.#applyPage(
      () => cursor.read(LIMITS.waitSeconds, signal),
      signal,
      () => cursor.isLastEventIntact(signal),
    );
    if (isBehind) await this.catchUp(signal);
  }

  /** Whether the replica contains this event although the journal has not returned it yet. */
  isUnconfirmed({ sequence }: JournalEvent): boolean {
    return this.#unconfirmed.has(sequence);
  }

  /** Applies events ahead of the journal, such as the one in a write's response. */
  applyEvents(events: readonly JournalEvent[]): Promise<void> {
    for (const event of events) {
      const knownRevision = this.replica.revisions.get(event.record.key)?.revision ?? 0;
      const isAhead = event.sequence > (this.#cursor?.position ?? 0);
      if (isAhead || event.record.revision > knownRevision) this.#unconfirmed.addEvent(event);
    }
    return this.#applyEvents(events);
  }

  async #applyEvents(events: readonly JournalEvent[]): Promise<void> {
    const unknownKeys: string[] = [];
    await this.#applyInSlices(events, (slice) => {
      for (const event of slice) {
        const { key, revision } = event.record;
        const author = revision === 1 ? event.actor : this.replica.revisions.get(key)?.created_by;
        if (author) this.replica.put(toRecord(event, author));
        else unknownKeys.push(key);
      }
    });
    if (events.length > unknownKeys.length) this.options.onChange?.();
    // No listing returns these: they changed before their page was read, or are in another project.
    const records = await readRecords(this.workspace, unknownKeys, { values: true });
    await this.#applyRecords([...records.values()]);
    if (records.size > 0) this.options.onChange?.();
  }

  /** Returns whether more events follow. Sets `isOutdated` if the page contradicts the replica. */
  async #applyPage(
    readPage: () => Promise<JournalPage>,
    signal?: AbortSignal,
    verify?: () => Promise<boolean>,
  ): Promise<boolean> {
    const shownSequence = this.replica.newestSequence;
    const page = await readPage();
    this.isOutdated ||= page.isRestored || page.watermark < shownSequence;
    if (page.isRestored || this.isOutdated) return false;
    if (this.#unconfirmed.confirm(page.events)) {
      // If a request below fails, the replica keeps these events while the cursor does not advance.
      for (const event of page.events.slice(-1)) this.#unconfirmed.addEvent(event);
      await this.#applyEvents(page.events);
      const isIntact = (await verify?.()) ?? true;
      // Whoever aborted this may already be reading the same page again.
      signal?.throwIfAborted();
      if (isIntact && this.#unconfirmed.confirm(page.events)) {
        page.accept();
        this.#completeIfDone();
        return (this.#cursor as JournalCursor).position < page.watermark;
      }
    }
    this.isOutdated = true;
    return false;
  }

  async #loadListing(query: PageQuery, signal?: AbortSignal): Promise<void> {
    for await (const page of readRecordPages(this.workspace, query, signal)) {
      await this.#applyRecordPage(query, page, signal);
      query.before = page.next_cursor ?? 0;
    }
    this.#pendingQueries.delete(query);
    this.#completeIfDone();
  }

  async #applyRecordPage(
    query: PageQuery,
    page: RouteResponse<'records'>,
    signal?: AbortSignal,
  ): Promise<void> {
    // A service that does not know `exclude_prefix` lists handoffs among the sources.
    const { exclude_prefix: excluded } = query;
    await this.#applyRecords(
      page.records.filter(({ key }) => !excluded || !key.startsWith(excluded)),
    );
    this.options.onPage?.();
    signal?.throwIfAborted();
    this.#listingWatermark = Math.max(this.#listingWatermark, page.watermark);
  }

  #applyRecords(records: readonly WorkspaceRecord[]): Promise<void> {
    // Until the cursor has read an event, it cannot detect a restore that follows a listing.
    const verifiedSequence = this.#cursor?.lastEventSequence ?? 0;
    this.#unconfirmed.addNewestRecord(records, verifiedSequence);
    return this.#applyInSlices(records, (slice) => this.replica.put(...slice));
  }

  async #applyInSlices<Item>(
    items: readonly Item[],
    applySlice: (slice: Item[]) => void,
  ): Promise<void> {
    if (items.length === 0) return;
    this.replica.advanceTo(Date.now());
    for (let start = 0; start < items.length; start += RECORDS_PER_SLICE) {
      if (items.length > RECORDS_PER_SLICE) await this.options.yieldToMain?.();
      applySlice(items.slice(start, start + RECORDS_PER_SLICE));
    }
    // Sorting each batch as it arrives avoids one long sort when a list first renders.
    this.replica.newestRows.read();
  }

  #completeIfDone(): void {
    const isListed = this.#pendingQueries.size === 0;
    if (
      this.replica.isComplete ||
      !isListed ||
      (this.#cursor?.position ?? 0) < this.#listingWatermark
    )
      return;
    this.replica.markComplete();
    this.options.onChange?.();
  }
}
