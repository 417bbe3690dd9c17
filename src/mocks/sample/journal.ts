import type { Pin } from '#/core/api/record.ts';
import type { JournalEvent } from '#/core/api/wire.ts';
import { APP_LAUNCH } from './app-launch.ts';
import { BILLING } from './billing.ts';
import { DATABASE_UPGRADE } from './database-upgrade.ts';
import { HELP_SEARCH } from './help-search.ts';
import { write } from './seed-data.ts';

export const SAMPLE_NAME = 'Larkspur (sample)';
export const SAMPLE_OWNER = 'mira';

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;

const ABOUT = write(
  '28d 0h',
  SAMPLE_OWNER,
  'doc:about-this-sample',
  `
  # About this sample

  Larkspur is a made-up company that sells booking software to small studios. Its people (mira, jonas, priya, kenji), its agents and all its figures are invented. Nothing that you do here touches your own workspace.

  | To see | Open |
  | --- | --- |
  | Evidence that changed after it was cited | billing / dunning-emails, app-launch / rollout-plan |
  | A commit that changed the cited code | billing / retry-worker |
  | A chain of corrections | billing / rounding-credit-notes |
  | Claims that you can check against files | database-upgrade / restore-drill |
  | A handoff too large for the default context | database-upgrade / table-audit |
  | A claimed author that the journal contradicts | database-upgrade / skip-second-rehearsal |
  | Text that an agent reads and a page would hide | help-search / partner-articles |`,
);

/** Builds the sample workspace's journal, with timestamps in the four weeks before `now`. */
export function buildSampleJournal(now: Date): JournalEvent[] {
  const steps = [ABOUT, ...BILLING, ...APP_LAUNCH, ...DATABASE_UPGRADE, ...HELP_SEARCH];
  const records = new Map<string, JournalEvent['record']>();

  function pin(key: string): Pin {
    const record = records.get(key);
    if (!record) throw new Error(`The sample cites ${key} before it is written.`);
    return { key, revision: record.revision };
  }

  let time = 0;
  return steps
    .sort((a, b) => b.hoursAgo - a.hoursAgo)
    .map(({ hoursAgo, actor, key, value }, index) => {
      // A deterministic offset makes the timestamps look realistic. `Math.max` preserves the order.
      const minutesAgo = hoursAgo * 60 + ((index * 17) % 29);
      time = Math.max(time + MINUTE_MS, now.getTime() - minutesAgo * MINUTE_MS);
      const getTimeAfterDays = (days: number): string =>
        new Date(time + days * DAY_MS).toISOString();

      const previous = records.get(key);
      const revision = (previous?.revision ?? 0) + 1;
      const record = {
        key,
        revision,
        value: value({ current: previous?.value, pin, getTimeAfterDays }),
      };
      records.set(key, record);

      const sequence = index + 1;
      return { sequence, actor, request_id: `sample-${sequence}`, at: getTimeAfterDays(0), record };
    });
}
