const HOURS_PER_UNIT = [
  [/^(d|da|days?)?$/, 24],
  [/^(h|hrs?|ho|hou|hours?)$/, 1],
  [/^(w|wks?|we|wee|weeks?)$/, 7 * 24],
  // A bare "m" could mean minutes.
  [/^(mo|mon|mont|months?)$/, 30 * 24],
] as const;

/**
 * Parses one number and an optional unit, which may be partly typed, into whole hours. The default
 * unit is days. Returns undefined unless all of `text` is understood.
 */
export function parseDurationHours(text: string): number | undefined {
  const [, amount, unit = ''] =
    /^(\d+(?:\.\d+)?)\s*([a-z]*)$/.exec(text.trim().toLowerCase()) ?? [];
  const unitHours = HOURS_PER_UNIT.find(([pattern]) => pattern.test(unit))?.[1];
  return amount && unitHours ? Math.round(Number(amount) * unitHours) : undefined;
}
