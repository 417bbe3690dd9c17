export type Random = ReturnType<typeof createRandom>;

/** Returns a deterministic random number generator for `seed`. */
export function createRandom(seed: number) {
  let state = seed;
  // Mulberry32.
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (min: number, max: number) => min + Math.floor(next() * (max - min + 1));
  return {
    between,
    chance: (probability: number) => next() < probability,
    pick: <Item>(items: readonly Item[]) => items[between(0, items.length - 1)]!,
    /** Picks the nth item with a probability of about 1/n (Zipf's law). */
    pickSkewed: <Item>(items: readonly Item[]) =>
      items[Math.floor((items.length + 1) ** next()) - 1]!,
    generateArray: <Item>(min: number, max: number, make: (index: number) => Item) =>
      Array.from({ length: between(min, max) }, (_, index) => make(index)),
  };
}
