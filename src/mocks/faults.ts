const FAULTS = [
  // These two affect one write and are then disabled.
  'lost_response',
  'concurrent_edit',
  // These apply until they are disabled.
  'unavailable',
  'offline',
  'revoked_key',
] as const;
export type Fault = (typeof FAULTS)[number];

/** The set of faults that the mock handlers inject. */
export class Faults {
  active: readonly Fault[] = [];
  readonly #listeners = new Set<() => void>();

  has(fault: Fault): boolean {
    return this.active.includes(fault);
  }

  set(fault: Fault, isEnabled: boolean): void {
    this.active = FAULTS.filter((candidate) =>
      candidate === fault ? isEnabled : this.has(candidate),
    );
    for (const listener of [...this.#listeners]) listener();
  }

  /** Disables a one-shot fault, and returns whether it was enabled. */
  consume(fault: Fault): boolean {
    const wasEnabled = this.has(fault);
    if (wasEnabled) this.set(fault, false);
    return wasEnabled;
  }

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };
}
