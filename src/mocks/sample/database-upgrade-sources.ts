import { formatCount } from '#/core/utils/format-count.ts';
import { revise, write, type SeedStep } from './seed-data.ts';

export const RUNBOOK = 'doc:database-upgrade:runbook';
export const CLUSTER = 'config:database-upgrade:cluster';
export const REHEARSAL = 'data:database-upgrade:rehearsal';
export const MANIFEST = 'manifest:database-upgrade:restore-drill';

/** Describes the files in ./restore-drill, so that users can verify the sample manifest. */
export const RESTORE_DRILL_MANIFEST = {
  schema: 'handoff-manifest/1',
  expected_revision: '9f2c1ab',
  files: {
    'reports/restore.md': 'c4c5dcd8927937a30e2c82199121c78353b06ba175ebbf5f394061bbf12b5b31',
    'reports/row-counts.csv': '9acbead87ea006a00ae5d53a1851c7efa44d020d2d9e81867337c034e8691337',
    'scripts/compare-counts.sql':
      '434bee6424acd7afbc0a2ebc9a62dea1d79d3d9bc0d516bbd25c6eb7ed84b71f',
  },
  items: [
    { id: 'restore-to-empty-host', status: 'done', evidence: ['reports/restore.md'] },
    {
      id: 'compare-row-counts',
      status: 'done',
      evidence: ['reports/row-counts.csv', 'scripts/compare-counts.sql'],
    },
    { id: 'restore-in-second-region', status: 'todo', evidence: [] },
  ],
  brief: {
    goal: 'Show that production can be restored from backup before it is upgraded.',
    completion_criteria: 'A restore within 60 minutes, with equal row counts, in both regions.',
    observed_results: 'Restored in 38 minutes. The four main tables have equal counts.',
    unverified_scope: 'The second region, and the contents of rows.',
    next_action: 'Repeat the drill in the second region.',
  },
};

const AUDITED = [
  'bookings',
  'booking_events',
  'waitlist_entries',
  'class_sessions',
  'check_ins',
  'notifications',
  'payments',
  'audit_log',
];
const QUARTERS = ['q1', 'q2', 'q3', 'q4'];

/** A table of 96 partitions, which makes its handoff exceed the default byte budget. */
export const PARTITION_AUDIT = [
  '| Partition | Rows | Size | Replica identity | Indexes | Result |',
  '| --- | --: | --: | --- | --: | --- |',
  ...AUDITED.flatMap((table, position) =>
    ['eu', 'us', 'jp'].flatMap((region, share) =>
      QUARTERS.map((quarter, growth) => {
        const rows = Math.round((6_104_733 + growth * 412_907) / (position + 1) / (share + 1));
        const [identity, result] =
          table === 'audit_log' ? ['none', '**needs a key**'] : ['primary key', 'ready'];
        const size = `${Math.round(rows / 4100)} MB`;
        return `| \`${table}_${region}_${quarter}\` | ${formatCount(rows)} | ${size} | ${identity} | ${2 + (position % 3)} | ${result} |`;
      }),
    ),
  ),
].join('\n');

export const SOURCES: SeedStep[] = [
  write('25d 1h', 'ops-agent', CLUSTER, {
    version: { current: 14, target: 17 },
    size_gb: 640,
    regions: ['eu-primary', 'eu-standby'],
    extensions: ['pg_trgm', 'pg_stat_statements', 'btree_gist'],
    pooler: { mode: 'transaction', max_client_connections: 2000, pool_size: 80 },
  }),
  write(
    '23d 2h',
    'jonas',
    RUNBOOK,
    `
    # Runbook: PostgreSQL 14 to 17

    Writes may pause for at most 60 seconds.

    ## Before

    - A restore from backup has been shown to work.
    - Every table has a replica identity.
    - The cutover has been rehearsed once.

    ## Cutover

    1. Pause the pooler.
    2. Wait until replication lag is zero.
    3. Point the pooler at the new cluster, and resume.

    ## Going back

    Replicate from new to old for seven days. To go back, run the cutover in reverse.`,
  ),
  write('16d 5h', 'ops-agent', REHEARSAL, {
    environment: 'staging',
    initial_copy_minutes: 212,
    writes_paused_seconds: 23,
    failed_inserts_after_cutover: 1406,
    first_error: 'duplicate key value violates unique constraint "bookings_pkey"',
    slowest_query_ms: { before: 140, after: 3900, after_analyze: 120 },
  }),
  revise('16d 1h', 'jonas', RUNBOOK, {
    'rehearsed once.':
      'rehearsed until one run has no errors.\n- `ANALYZE` has run on the new cluster.',
    '3. Point': '3. Copy every sequence, since replication leaves them behind.\n4. Point',
  }),
  write('0d 8h', 'ops-agent', MANIFEST, RESTORE_DRILL_MANIFEST),
];
