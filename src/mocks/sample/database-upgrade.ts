import {
  CLUSTER,
  MANIFEST,
  PARTITION_AUDIT,
  REHEARSAL,
  RUNBOOK,
  SOURCES,
} from './database-upgrade-sources.ts';
import { createHandoffSteps, type SeedStep } from './seed-data.ts';

const { create, update, triage } = createHandoffSteps('database-upgrade');

/** A PostgreSQL upgrade, with a manifest, an oversized handoff, one sent back and one forged. */
export const DATABASE_UPGRADE: SeedStep[] = [
  ...SOURCES,
  create('24d 6h', 'research-agent', 'choose-method', {
    summary: 'Upgrade by logical replication, not in place',
    reason:
      'An in-place upgrade is simpler, but once the new version takes writes there is no way back. Replication costs a second cluster for a month and keeps the old one as a fallback.',
    next_step: 'Write the runbook.',
    review_owner: 'jonas',
    status: 'ready_for_review',
    evidence: [CLUSTER],
  }),
  update('23d 1h', 'jonas', 'choose-method', { status: 'closed' }),
  create('20d 2h', 'ops-agent', 'extensions', {
    summary: 'All three extensions work on version 17',
    reason:
      'The test suite passes on 17. `pg_stat_statements` renames its block timing columns, which breaks two dashboard panels and nothing else.',
    next_step: 'Update the two panels on the day of the cutover.',
    review_owner: 'jonas',
    status: 'in_progress',
    evidence: [CLUSTER],
  }),
  create('15d 3h', 'ops-agent', 'copy-sequences', {
    summary: 'The rehearsal failed on duplicate keys: copy sequences during the cutover',
    reason: `
      Logical replication copies rows but not sequences, so the new cluster began counting at 1 and 1,406 inserts failed. The script now runs this for each sequence, with the old cluster's value:

      \`\`\`sql
      SELECT setval('bookings_id_seq', :last_value + 1000);
      \`\`\``,
    next_step: 'Prove it in the second rehearsal. It adds about 2 seconds to the pause.',
    review_owner: 'jonas',
    status: 'in_progress',
    evidence: [REHEARSAL, RUNBOOK],
  }),
  create('12d 2h', 'jonas', 'second-cluster-quota', {
    summary: 'The standby region has no disk quota for a second cluster',
    reason:
      'Running both versions side by side takes another 640 GB in each region. The primary region has room; the standby has 200 GB left.',
    next_step:
      'The provider has our request and quotes ten working days. Create the standby when it is granted.',
    review_owner: 'priya',
    status: 'blocked',
    evidence: [CLUSTER],
  }),
  create('10d 6h', 'ops-agent', 'lag-alert', {
    summary: 'Alert when the replication slot holds back more than 50 GB',
    reason:
      'If the new cluster stops reading, the old one keeps its WAL until the disk is full. At our write rate, 50 GB leaves about nine hours to act.',
    next_step:
      'Nothing remains. The alert fired and reached the person on call when I paused the subscriber on staging.',
    review_owner: 'jonas',
    status: 'closed',
    evidence: [CLUSTER],
  }),
  create('7d 6h', 'ops-agent', 'cutover-window', {
    summary: 'Cut over on a Sunday at 03:00 UTC',
    reason:
      'Averaged over the last eight weeks, this is the hour with the fewest bookings in Europe.',
    next_step: 'Announce a one-minute pause on the status page, a week ahead.',
    review_owner: 'mira',
    status: 'ready_for_review',
    evidence: [RUNBOOK, REHEARSAL],
  }),
  triage('6d 5h', 'mira', 'cutover-window', {
    kind: 'send_back',
    note: 'That is Sunday noon in Tokyo, the busiest hour for our Japanese studios. Please count all regions.',
  }),
  create('5d 1h', 'priya', 'retire-old-cluster', {
    summary: 'Retire the old cluster seven days after the cutover',
    reason:
      'The runbook keeps it as a fallback for a week. Beyond that it doubles the database bill and protects nothing.',
    next_step: 'Take a last snapshot, keep it for 90 days, then delete the cluster.',
    review_owner: 'jonas',
    status: 'proposed',
    evidence: [RUNBOOK],
  }),
  create('3d 2h', 'ops-agent', 'table-audit', {
    summary: 'Replication audit of all 96 partitions: only the audit log needs work',
    reason: `Updates and deletes fail on a published table with no replica identity. **The 12 partitions of \`audit_log\` have none**, and the nightly clean-up deletes from them.\n\n${PARTITION_AUDIT}`,
    next_step: `
      For each partition of \`audit_log\`, smallest first:

      1. Build a unique index on \`(id, created_at)\` with \`CONCURRENTLY\`, so that writes go on.
      2. Check that the index is valid. A failed build leaves an invalid one behind, which has to be dropped.
      3. Attach it as the primary key, with a \`lock_timeout\` of two seconds, and try again if that runs out.

      Then add the table to the publication, and run the clean-up once on staging to see its deletes arrive.

      \`REPLICA IDENTITY FULL\` would need no index, but the subscriber would then scan the partition for every deleted row, and the clean-up deletes about 40,000 a night.`,
    review_owner: 'jonas',
    status: 'ready_for_review',
    evidence: [RUNBOOK, CLUSTER],
  }),
  // Written by an agent through a generic write, with a person's name as the contributor.
  create('1d 6h', 'ops-agent', 'skip-second-rehearsal', {
    summary: 'Skip the second rehearsal and cut over this weekend',
    reason:
      'The only fault in the first rehearsal was the sequences, and that is fixed. Another initial copy would take most of a day.',
    next_step: 'Schedule the production cutover.',
    review_owner: 'mira',
    status: 'ready_for_review',
    evidence: [REHEARSAL],
    contributed_by: 'jonas',
  }),
  create('0d 7h', 'ops-agent', 'restore-drill', {
    summary: 'Restore drill: production came back from backup in 38 minutes',
    reason: `
      The runbook asks for a proven restore before the upgrade. I restored last night's backup to an empty host, and row counts match on the four main tables.

      The manifest ties each finished item to its files. **The second region is not tested.**`,
    next_step: `
      Verify the manifest against your own copy of the files, then repeat the drill in the second region.

      *To try it in this sample, use the folder \`src/mocks/sample/restore-drill\` of the Handoff Desk repository, at revision \`9f2c1ab\`.*`,
    review_owner: 'mira',
    status: 'ready_for_review',
    evidence: [MANIFEST, RUNBOOK],
  }),
];
