import { compileSearchPatterns } from '#/core/utils/search.ts';
import { createLineFinder, joinLines, type Lines } from './lines.ts';

export const KEYS_PER_BLOCK = 2000;

/**
 * Finds the items whose keys contain every word of a query, in the order given. Keys are ASCII, so none
 * needs folding.
 */
export class KeySearch<Item extends { key: string }> {
  readonly #blocks: Lines[] = [];
  private readonly items: readonly Item[];

  constructor(items: readonly Item[]) {
    this.items = items;
  }

  get isDone(): boolean {
    return this.#blocks.length * KEYS_PER_BLOCK >= this.items.length;
  }

  /** Indexes one more block of keys, so that the first query has less to do. */
  step(): void {
    const start = this.#blocks.length * KEYS_PER_BLOCK;
    const items = this.items.slice(start, start + KEYS_PER_BLOCK);
    this.#blocks.push(joinLines(items.map(({ key }) => key)));
  }

  find(query: string): readonly Item[] {
    const [longest, ...others] = compileSearchPatterns(query);
    if (!longest) return this.items;
    while (!this.isDone) this.step();
    const findFrom = createLineFinder(longest);
    const found: Item[] = [];
    this.#blocks.forEach((keys, block) => {
      for (let line = findFrom(keys, 0); line < Infinity; line = findFrom(keys, line + 1)) {
        const item = this.items[block * KEYS_PER_BLOCK + line] as Item;
        if (others.every((other) => other.test(item.key))) found.push(item);
      }
    });
    return found;
  }
}
