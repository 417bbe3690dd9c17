import { z } from 'zod';
import type { Pin } from '#/core/api/record.ts';
import { CHECK_LOG_PREFIX } from './keys.ts';
import { commitIdSchema, type SnapshotRepository } from './snapshot.ts';

const CHECK_LOG_SCHEMA = 'snapshot-checks/1';

/** These keep the record well under its size limit. The oldest entries are dropped first. */
const MAX_CHECKS = 2000;
const MAX_COMMITS = 100;

const checkSchema = z.object({
  key: z.string(),
  revision: z.int(),
  commit: commitIdSchema,
  checked_at: z.iso.datetime(),
});

const checkLogSchema = z.object({
  schema: z.literal(CHECK_LOG_SCHEMA),
  /** The commits that were checked, oldest first. */
  commits: z.array(commitIdSchema),
  checks: z.array(checkSchema),
});

/** The last commit at which `sync` found a snapshot revision's watched lines unchanged. */
export type SnapshotCheck = z.output<typeof checkSchema>;

/**
 * What `sync` has checked in one repository. It is a separate record because a new revision of the
 * snapshot itself would make every pin to it stale.
 */
export type CheckLog = z.output<typeof checkLogSchema>;

export function getCheckLogKey({
  root_commit,
  remote_hash,
  commit,
}: Pick<SnapshotRepository, 'root_commit' | 'remote_hash' | 'commit'>): string {
  return CHECK_LOG_PREFIX + (root_commit ?? remote_hash ?? commit).slice(0, 16);
}

/** Returns an empty log if `value` is missing or malformed. */
export function parseCheckLog(value: unknown): CheckLog {
  return (
    checkLogSchema.safeParse(value).data ?? { schema: CHECK_LOG_SCHEMA, commits: [], checks: [] }
  );
}

export function findCheck({ checks }: CheckLog, pin: Pin): SnapshotCheck | undefined {
  return checks.find(({ key, revision }) => key === pin.key && revision === pin.revision);
}

/** Returns `log` with `pins` checked at `commit`, or `log` itself if that adds nothing new. */
export function addChecks(
  log: CheckLog,
  pins: readonly Pin[],
  commit: string,
  now: Date,
): CheckLog {
  // A commit that was checked before a pin's latest one comes from a checkout that is behind.
  const position = log.commits.indexOf(commit);
  const added = pins.filter((pin) => {
    const check = findCheck(log, pin);
    return !check || position < 0 || log.commits.indexOf(check.commit) < position;
  });
  if (added.length === 0) return log;

  const addedKeys = new Set(added.map(({ key }) => key));
  const checks = [
    ...log.checks.filter(({ key }) => !addedKeys.has(key)),
    ...added.map(({ key, revision }) => ({ key, revision, commit, checked_at: now.toISOString() })),
  ];
  const commits = position < 0 ? [...log.commits, commit] : log.commits;
  return { ...log, commits: commits.slice(-MAX_COMMITS), checks: checks.slice(-MAX_CHECKS) };
}
