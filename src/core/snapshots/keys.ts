// These are apart from the schemas, so that the dashboard can test a key before it loads them.

export const SNAPSHOT_PREFIX = 'snapshot:';
export const CHECK_LOG_PREFIX = 'snapshot-checks:';

const CHECK_LOG_KEY = new RegExp(`^${CHECK_LOG_PREFIX}[0-9a-f]{16}$`);

/** Whether the record may be a snapshot. Only `parseSnapshot` can confirm it. */
export function isSnapshotKey(key: string): boolean {
  return key.startsWith(SNAPSHOT_PREFIX);
}

/** Matches only keys that `getCheckLogKey` can return, so other programs' records do not match. */
export function isCheckLogKey(key: string): boolean {
  return CHECK_LOG_KEY.test(key);
}
