import type { Handoff } from '#/core/handoffs/handoff.ts';
import { computeChanges } from '#/core/handoffs/triage-actions.ts';
import type { Replica } from '#/core/replica/replica.ts';
import { getRowHandoff, type Row } from '#/core/replica/row.ts';
import type { WriteStep } from '#/core/writes/write-step.ts';
import { isPending, type OutboxEntry } from './outbox-entry.ts';

/**
 * Shows pending triage actions in the replica. The updates are derived from the outbox each time, so
 * they appear in every tab and after a reload, and they roll back when a step is refused.
 */
export class OptimisticUpdates {
  readonly #actor: string;
  /** For each updated row, the confirmed revision and the request ids that it was built from. */
  #signatures = new Map<string, string>();

  constructor(actor: string) {
    this.#actor = actor;
  }

  /** Brings `replica` in line with `entries`, and returns whether any row changed. */
  apply(replica: Replica, entries: readonly OutboxEntry[]): boolean {
    const activeSteps = entries
      .filter(isPending)
      .flatMap(({ steps }) => steps.filter(({ result }) => !result || result.outcome === 'saved'));
    const signatures = new Map<string, string>();
    let hasChanged = false;

    for (const [key, keySteps] of Map.groupBy(activeSteps, ({ key }) => key)) {
      const row = replica.getConfirmedRow(key);
      const steps = row ? this.#getUnconfirmedSteps(row, keySteps) : [];
      if (!row || steps.length === 0) continue;
      const signature = [row.revision, ...steps.map(({ requestId }) => requestId)].join();
      signatures.set(key, signature);
      const isShown = replica.rows.get(key) !== row && this.#signatures.get(key) === signature;
      const handoff = !isShown && getRowHandoff(row);
      if (!handoff) continue;
      replica.applyOptimisticUpdate(key, steps.reduce(this.#applyStep, handoff));
      hasChanged = true;
    }
    for (const key of this.#signatures.keys()) {
      if (signatures.has(key)) continue;
      replica.rollbackUpdate(key);
      hasChanged = true;
    }
    this.#signatures = signatures;
    return hasChanged;
  }

  /** Returns the steps that `row` does not include yet, or none if someone else has changed it. */
  #getUnconfirmedSteps(row: Row, steps: WriteStep[]): WriteStep[] {
    const confirmedCount = row.revision - (steps[0]?.revision ?? 0);
    if (confirmedCount < 0 || (confirmedCount > 0 && row.actor !== this.#actor)) return [];
    return steps.slice(confirmedCount);
  }

  readonly #applyStep = (handoff: Handoff, { action }: WriteStep): Handoff => {
    switch (action.kind) {
      case 'cascade':
      case 'save_record':
      case 'save_handoff':
        return handoff;
      case 'undo':
        return { ...handoff, ...action.preview };
      default:
        return { ...handoff, ...computeChanges(action, handoff, this.#actor) };
    }
  };
}
