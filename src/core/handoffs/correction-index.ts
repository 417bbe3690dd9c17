import { JournalCursor } from '#/core/api/journal-cursor.ts';
import type { Pin, WorkspaceRecord } from '#/core/api/record.ts';
import type { Workspace } from '#/core/api/workspace.ts';
import { readRecordPages } from '#/core/records/record-pages.ts';
import { getCorrectedKeys } from './backlinks.ts';
import { getHandoffPrefix, isClosed, parseHandoff } from './handoff.ts';

/** Text that only a correction's JSON contains. A service without search ignores it. */
export const CORRECTS_PIN = '"corrects":{';

interface OpenCorrection extends Pin {
  sequence: number;
  originalKey: string;
}

/** Open corrections, searched for once and then kept current from the journal. */
export class CorrectionIndex {
  readonly corrections = new Map<string, OpenCorrection>();
  /** For each project, the sequence above which it has been searched. */
  readonly #searchBounds = new Map<string, number>();
  readonly #workspace: Workspace;
  readonly #cursor: JournalCursor;

  /** `watermark` must have been read before the first `update`. */
  constructor(workspace: Workspace, watermark: number) {
    this.#workspace = workspace;
    this.#cursor = new JournalCursor(workspace.call, watermark);
  }

  get position(): number {
    return this.#cursor.position;
  }

  /**
   * Makes the index complete and current for `project` above `afterSequence`. Returns false if a
   * backup was restored, which invalidates it. Calls must not overlap.
   */
  async update(project: string, afterSequence: number): Promise<boolean> {
    await this.#search(project, afterSequence);
    // The journal is read last, since a record revised between two search pages is on neither.
    for (
      let page = await this.#cursor.verifyAndRead();
      !page.isRestored;
      page = await this.#cursor.read(0)
    ) {
      for (const { record, sequence } of page.events) this.#apply({ ...record, sequence });
      page.accept();
      if (this.position >= page.watermark) return true;
    }
    return false;
  }

  async #search(project: string, downTo: number): Promise<void> {
    const bound = this.#searchBounds.get(project) ?? this.position;
    if (downTo >= bound) return;
    const query = {
      prefix: getHandoffPrefix(project),
      containing: CORRECTS_PIN,
      before: bound + 1,
      downTo,
    };
    for await (const page of readRecordPages(this.#workspace, query)) {
      for (const record of page.records) this.#apply(record);
    }
    this.#searchBounds.set(project, downTo);
  }

  #apply(record: Pick<WorkspaceRecord, 'key' | 'revision' | 'sequence' | 'value'>): void {
    const { key, revision, sequence } = record;
    const handoff = parseHandoff(record);
    const [originalKey] = handoff && !isClosed(handoff) ? getCorrectedKeys(handoff) : [];
    if (originalKey && originalKey !== key)
      this.corrections.set(key, { key, revision, sequence, originalKey });
    else this.corrections.delete(key);
  }
}
