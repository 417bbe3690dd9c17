import type { Status } from '#/core/handoffs/handoff.ts';
import { normalizeLabel } from '#/core/handoffs/labels.ts';
import { needsAttention } from './attention.ts';
import type { Row } from './row.ts';

interface StatusCounts {
  total: number;
  /** Malformed records count towards the total only. */
  byStatus: Map<Status, number>;
}

/** Running totals, so that a write never recounts the workspace. */
export class Counts implements StatusCounts {
  total = 0;
  needingAttention = 0;
  readonly byStatus = new Map<Status, number>();
  readonly byProject = new Map<string, StatusCounts>();
  readonly byAuthor = new Map<string, number>();
  /** For each normalized review owner label, the row count of each of its spellings. */
  readonly #ownerSpellings = new Map<string, Map<string, number>>();
  #byOwner?: Map<string, number>;

  /** One entry for each distinct label, under the spelling that `getOwnerSpelling` returns. */
  get byOwner(): ReadonlyMap<string, number> {
    return (this.#byOwner ??= new Map(Array.from(this.#ownerSpellings.values(), mergeSpellings)));
  }

  /** Returns the most frequent spelling of `label`, or `label` if no row has it. */
  getOwnerSpelling(label: string): string {
    const spellings = this.#ownerSpellings.get(normalizeLabel(label));
    return spellings ? mergeSpellings(spellings)[0] : label;
  }

  countOwnedBy(labels: readonly string[]): number {
    return sumCounts(this.byOwner, [
      ...new Set(labels.map((label) => this.getOwnerSpelling(label))),
    ]);
  }

  add(row: Row, delta: 1 | -1): void {
    let project = this.byProject.get(row.project);
    if (!project) this.byProject.set(row.project, (project = { total: 0, byStatus: new Map() }));

    this.total += delta;
    project.total += delta;
    if (needsAttention(row)) this.needingAttention += delta;
    addCount(this.byAuthor, row.created_by, delta);
    if (!row.handoff) return;
    addCount(this.byStatus, row.handoff.status, delta);
    addCount(project.byStatus, row.handoff.status, delta);
    this.#addOwnerCount(row.handoff.review_owner, delta);
  }

  #addOwnerCount(label: string, delta: number): void {
    const normalized = normalizeLabel(label);
    const spellings = this.#ownerSpellings.get(normalized) ?? new Map<string, number>();
    addCount(spellings, label, delta);
    if (spellings.size > 0) this.#ownerSpellings.set(normalized, spellings);
    else this.#ownerSpellings.delete(normalized);
    this.#byOwner = undefined;
  }
}

/** A tie goes to the spelling that sorts last, so that the load order does not matter. */
function mergeSpellings(spellings: Map<string, number>): [spelling: string, rowCount: number] {
  let [topSpelling, topCount, rowCount] = ['', 0, 0];
  for (const [spelling, count] of spellings) {
    rowCount += count;
    if (count > topCount || (count === topCount && spelling > topSpelling)) {
      [topSpelling, topCount] = [spelling, count];
    }
  }
  return [topSpelling, rowCount];
}

export function countByStatus(rows: readonly Row[]): Map<Status, number> {
  const counts = new Map<Status, number>();
  for (const { handoff } of rows) if (handoff) addCount(counts, handoff.status, 1);
  return counts;
}

export function sumCounts<Key>(counts: ReadonlyMap<Key, number>, keys: readonly Key[]): number {
  return keys.reduce((sum, key) => sum + (counts.get(key) ?? 0), 0);
}

function addCount<Key>(counts: Map<Key, number>, key: Key, delta: number): void {
  const count = (counts.get(key) ?? 0) + delta;
  if (count === 0) counts.delete(key);
  else counts.set(key, count);
}
