const UNITS = [
  ['y', 'year', 365 * 24 * 3600_000],
  ['d', 'day', 24 * 3600_000],
  ['h', 'hour', 3600_000],
  ['m', 'minute', 60_000],
] as const;

const relativeTime = new Intl.RelativeTimeFormat('en');

/** Returns "3 days ago" or "in 3 days", or "3d" if `isShort` is set. */
export function formatDistance(instant: number, now: number, { isShort = false } = {}): string {
  const distance = Math.abs(instant - now);
  const unit = UNITS.find(([, , ms]) => distance >= ms);
  if (!unit) return isShort ? 'now' : instant > now + 5000 ? 'in under a minute' : 'just now';
  const [suffix, unitName, unitMs] = unit;
  const count = Math.round(distance / unitMs);
  if (isShort) return `${count}${suffix}`;
  return relativeTime.format(instant > now ? count : -count, unitName);
}

let localTime: Intl.DateTimeFormat | undefined;

/** Formats `instant` in the user's time zone and locale. */
export function formatLocalTime(instant: number): string {
  localTime ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });
  return localTime.format(instant);
}
