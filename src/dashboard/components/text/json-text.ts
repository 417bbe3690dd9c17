import { isJsonObject } from '#/core/api/record.ts';

const INLINE_WIDTH = 64;
/** Values nested deeper than this, which another service may allow, are printed on one line. */
const MAX_DEPTH = 64;

const isFlat = (value: unknown): boolean =>
  typeof value === 'string' ? !value.includes('\n') : typeof value !== 'object' || value === null;

/**
 * Formats JSON for reading and diffing: trailing commas are omitted and multiline strings are
 * expanded. Keys follow their order in `model`, so that reordering produces no diff.
 */
export function formatJson(value: unknown, model?: unknown): string {
  const lines: string[] = [];

  function printValue(item: unknown, reference: unknown, indent: string, label: string): void {
    const inner = `${indent}  `;
    const head = indent + label;
    if (isFlat(item) || indent.length > 2 * MAX_DEPTH) {
      lines.push(head + JSON.stringify(item));
    } else if (typeof item === 'string') {
      lines.push(`${head}"""`, inner + item.replaceAll('\n', `\n${inner}`), `${indent}"""`);
    } else if (Array.isArray(item)) {
      const inline = formatInlineArray(item);
      if (inline) return void lines.push(head + inline);
      lines.push(`${head}[`);
      // All items share one reference, so that an item's key order does not depend on its index.
      for (const child of item)
        printValue(child, Array.isArray(reference) ? reference[0] : undefined, inner, '');
      lines.push(`${indent}]`);
    } else if (isJsonObject(item)) {
      const model = isJsonObject(reference) ? reference : {};
      const names = getOrderedKeys(item, model);
      if (names.length === 0) return void lines.push(`${head}{}`);
      lines.push(`${head}{`);
      for (const name of names)
        printValue(item[name], model[name], inner, `${JSON.stringify(name)}: `);
      lines.push(`${indent}}`);
    }
  }

  function getOrderedKeys(
    item: Record<string, unknown>,
    reference: Record<string, unknown>,
  ): string[] {
    const names = Object.keys(item).filter((name) => item[name] !== undefined);
    if (model === undefined) return names;
    const ranks = getKeyRanks(reference);
    const getRank = (name: string): number => ranks.get(name) ?? ranks.size;
    return names.sort((a, b) => getRank(a) - getRank(b) || (a < b ? -1 : 1));
  }

  const rankCache = new WeakMap<object, Map<string, number>>();
  function getKeyRanks(reference: object): Map<string, number> {
    const ranks =
      rankCache.get(reference) ??
      new Map(Object.keys(reference).map((name, index) => [name, index]));
    rankCache.set(reference, ranks);
    return ranks;
  }

  printValue(value ?? null, model, '', '');
  return lines.join('\n');
}

function formatInlineArray(items: unknown[]): string | undefined {
  if (items.length > INLINE_WIDTH || !items.every(isFlat)) return undefined;
  const text = `[${items.map((item) => JSON.stringify(item)).join(', ')}]`;
  return text.length <= INLINE_WIDTH ? text : undefined;
}
