import { compareNewestFirst, type RecordHead, type WorkspaceRecord } from '#/core/api/record.ts';
import { Backlinks, getCorrectedKeys, getPinnedKeys } from '#/core/handoffs/backlinks.ts';
import { isClosed, parseHandoffKey, type Handoff } from '#/core/handoffs/handoff.ts';
import { getAttentionFlags, getNextAttentionChange, type AttentionContext } from './attention.ts';
import { Counts } from './counts.ts';
import { NO_ATTENTION, toRows, type Row } from './row.ts';
import { SortedRows, type RowChange } from './sorted-rows.ts';

/**
 * The local copy of a workspace: every handoff with its attention flags, and every other record
 * without its value. It serves lists and counts. Writes are validated against fresh reads.
 */
export class Replica implements AttentionContext {
  readonly rows = new Map<string, Row>();
  /** The records that are not handoffs. */
  readonly sources = new Map<string, RecordHead>();
  readonly counts = new Counts();
  readonly revisions = {
    get: (key: string): RecordHead | undefined => this.sources.get(key) ?? this.rows.get(key),
  };

  isComplete = false;
  lastChange: RowChange = {};
  readonly newestRows = new SortedRows([], this.lastChange, 'newest');
  /** Incremented on each change to `sources`. */
  sourcesVersion = 0;
  newestSequence = 0;
  /** The next time at which `advanceTo` changes a row. */
  nextTimedChange = Infinity;

  readonly #referrers = new Backlinks(getPinnedKeys);
  readonly #corrections = new Backlinks(getCorrectedKeys);
  readonly #rowsByProject = new Map<string, Set<Row>>();
  /** The server's version of each row that has an optimistic update. */
  readonly #confirmed = new Map<string, Row>();
  now: number;

  constructor(now: number) {
    this.now = now;
  }

  /** Returns the rows newest first. They were loaded in nearly that order, so sorting is cheap. */
  getProjectRows(project: string): Row[] {
    return [...(this.#rowsByProject.get(project) ?? [])].sort(compareNewestFirst);
  }

  /** The handoffs that pin any revision of this record. */
  getReferrers(key: string): Row[] {
    return this.#getRows(this.#referrers.to(key));
  }

  getCorrections(key: string): Row[] {
    return this.#getRows(this.#corrections.to(key));
  }

  getUnknownPinnedKeys(): string[] {
    return [...this.#referrers.targets()].filter((key) => !this.revisions.get(key));
  }

  /**
   * Stores each record that is newer than the known revision. Handoffs from one call share search
   * index storage, so pass a listing in batches and updates one at a time.
   */
  put(...records: readonly WorkspaceRecord[]): void {
    const handoffs: WorkspaceRecord[] = [];
    for (const record of records) {
      if (!this.#isNewerRevision(record)) continue;
      this.newestSequence = Math.max(this.newestSequence, record.sequence);
      if (parseHandoffKey(record.key)) handoffs.push(record);
      else this.#putSource(record);
    }
    for (const row of toRows(handoffs)) if (this.#isNewerRevision(row)) this.#putRow(row);
  }

  /** Returns the row as the server has it, without any optimistic update. */
  getConfirmedRow(key: string): Row | undefined {
    return this.#confirmed.get(key) ?? this.rows.get(key);
  }

  /** Shows `handoff` until the next revision arrives or `rollbackUpdate` is called. */
  applyOptimisticUpdate(key: string, handoff: Handoff): void {
    const row = this.rows.get(key);
    if (!row) return;
    if (!this.#confirmed.has(key)) this.#confirmed.set(key, row);
    const [optimisticRow] = toRows([{ ...row, value: handoff }]) as [Row];
    this.#replace({ ...optimisticRow, containsCredential: row.containsCredential });
  }

  rollbackUpdate(key: string): void {
    const row = this.#confirmed.get(key);
    this.#confirmed.delete(key);
    if (row) this.#replace({ ...row });
  }

  markComplete(): void {
    this.isComplete = true;
    for (const key of this.getUnknownPinnedKeys()) this.#recomputeFlags(this.#referrers.to(key));
  }

  /** Sets the clock, and recomputes the flags that depend on it. */
  advanceTo(now: number): void {
    const previousTime = this.now;
    this.now = now;
    if (now < this.nextTimedChange) return;
    this.nextTimedChange = Infinity;
    for (const row of this.rows.values()) {
      if (getNextAttentionChange(row, previousTime) <= now) this.#replace({ ...row });
      else this.#scheduleExpiry(row);
    }
  }

  #isNewerRevision({ key, revision }: RecordHead): boolean {
    return revision > (this.revisions.get(key)?.revision ?? 0);
  }

  #putSource({ value, ...head }: WorkspaceRecord): void {
    this.sources.set(head.key, head);
    this.sourcesVersion++;
    this.#recomputeFlags(this.#referrers.to(head.key));
  }

  #putRow(row: Row): void {
    this.#confirmed.delete(row.key);
    this.#replace(row);
    this.#recomputeFlags(this.#referrers.to(row.key));
  }

  #getRows(keys: readonly string[]): Row[] {
    // A correction may also cite its original as evidence.
    return [...new Set(keys)].map((key) => this.rows.get(key) as Row);
  }

  #recomputeFlags(keys: readonly string[]): void {
    for (const key of keys) {
      const row = this.rows.get(key);
      if (row && !isClosed(row.handoff)) this.#replace({ ...row });
    }
  }

  /** Stores `after` and sets its `attention`, so it must be a new object. */
  #replace(after: Row): void {
    const { key } = after;
    const before = this.rows.get(key);
    const attention = getAttentionFlags(after, this);
    after.attention = attention.length > 0 ? attention : NO_ATTENTION;

    this.rows.set(key, after);
    const projectRows = this.#rowsByProject.get(after.project) ?? new Set();
    this.#rowsByProject.set(after.project, projectRows.add(after));
    if (before) {
      projectRows.delete(before);
      this.counts.add(before, -1);
    }
    this.counts.add(after, 1);
    this.#scheduleExpiry(after);
    this.lastChange = this.lastChange.next = { before, after };

    if (before?.handoff === after.handoff) return;
    this.#referrers.update(key, before?.handoff, after.handoff);
    this.#recomputeFlags(this.#corrections.update(key, before?.handoff, after.handoff));
  }

  #scheduleExpiry(row: Row): void {
    this.nextTimedChange = Math.min(this.nextTimedChange, getNextAttentionChange(row, this.now));
  }
}
