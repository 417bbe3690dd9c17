/**
 * Whether two JSON values are equal, whatever the order of their properties. General-purpose
 * libraries misjudge data with properties named `constructor` or `$$typeof`.
 */
export function isJsonEqual(one: unknown, other: unknown): boolean {
  // Iterative, because a deeply nested value would overflow the call stack.
  const pending: [unknown, unknown][] = [[one, other]];
  for (let next; (next = pending.pop());) {
    const [a, b] = next;
    if (a === b) continue;
    if (!isContainer(a) || !isContainer(b) || Array.isArray(a) !== Array.isArray(b)) return false;
    const names = Object.keys(a);
    if (names.length !== Object.keys(b).length) return false;
    for (const name of names) {
      if (!Object.hasOwn(b, name)) return false;
      if (a[name] !== b[name]) pending.push([a[name], b[name]]);
    }
  }
  return true;
}

function isContainer(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}
