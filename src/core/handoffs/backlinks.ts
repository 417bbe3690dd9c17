import { getHandoffPins, parseHandoffKey, type Handoff } from './handoff.ts';

type Pins = Pick<Handoff, 'project' | 'evidence' | 'corrects'>;

const NO_KEYS: readonly string[] = [];

/** Maps each record key to the keys of the handoffs that pin it, with one entry per pin. */
export class Backlinks {
  readonly #byTarget = new Map<string, string[]>();
  private readonly getTargets: (handoff: Pins) => string[];

  constructor(getTargets: (handoff: Pins) => string[]) {
    this.getTargets = getTargets;
  }

  to(target: string): readonly string[] {
    return this.#byTarget.get(target) ?? NO_KEYS;
  }

  targets(): Iterable<string> {
    return this.#byTarget.keys();
  }

  /** Applies one handoff's change, and returns the targets that gained or lost a link. */
  update(key: string, before: Pins | undefined, after: Pins | undefined): string[] {
    const oldTargets = before ? this.getTargets(before) : [];
    const newTargets = after ? this.getTargets(after) : [];
    const [removed, added] = [
      subtractKeys(oldTargets, newTargets),
      subtractKeys(newTargets, oldTargets),
    ];
    for (const target of removed) {
      this.#byTarget.set(
        target,
        this.to(target).filter((other) => other !== key),
      );
    }
    for (const target of added) {
      const keys = this.#byTarget.get(target);
      if (keys) keys.push(key);
      else this.#byTarget.set(target, [key]);
    }
    return removed.length > 0 ? removed.concat(added) : added;
  }
}

function subtractKeys(keys: string[], others: string[]): string[] {
  if (keys.length === 0 || others.length === 0) return keys;
  const excluded = new Set(others);
  return keys.filter((key) => !excluded.has(key));
}

export const getPinnedKeys = (handoff: Omit<Pins, 'project'>): string[] =>
  getHandoffPins(handoff).map(({ key }) => key);

/** Saving refuses a correction across projects, so one that was stored anyway corrects nothing. */
export function getCorrectedKeys({ project, corrects }: Pins): string[] {
  return corrects && parseHandoffKey(corrects.key)?.project === project ? [corrects.key] : [];
}
