/** One row of the report. */
export interface Metric {
  name: string;
  unit: 'ms' | 'MiB' | 'kB' | 'elements' | 'a second' | '×';
  /** A minimum for a rate, otherwise a maximum. A pair applies to sizes up to and above 10,000. */
  target?: number | [number, number];
  /** Whether the ratio targets against the peer apply. */
  isInteraction?: boolean;
  /** What to print in place of 0. */
  zero?: string;
}

export interface Result {
  section: string;
  metric: Metric;
  product: 'desk' | 'peer';
  size: number;
  value: number;
}

export function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export function getTarget({ target }: Metric, size: number): number | undefined {
  return Array.isArray(target) ? target[size > 10_000 ? 1 : 0] : target;
}

export function isMiss({ metric, product, size, value }: Result): boolean {
  const target = getTarget(metric, size);
  if (product === 'peer' || target === undefined) return false;
  return metric.unit === 'a second' ? value < target : value > target;
}
