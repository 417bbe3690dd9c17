// Created on first use, because loading the locale data takes about 20 ms.
let countFormat: Intl.NumberFormat | undefined;

export function formatCount(count: number): string {
  countFormat ??= new Intl.NumberFormat('en', {
    maximumFractionDigits: 0,
    signDisplay: 'negative',
  });
  return countFormat.format(count);
}

/** Formats a count with its noun, such as "1 handoff" or "1,200 handoffs". */
export function pluralize(count: number, noun: string, pluralNoun = `${noun}s`): string {
  return `${formatCount(count)} ${count === 1 ? noun : pluralNoun}`;
}
