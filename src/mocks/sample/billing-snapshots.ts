import { addChecks, getCheckLogKey, parseCheckLog } from '#/core/snapshots/check-log.ts';
import { describeChange, getHunkRanges, splitLines } from '#/core/snapshots/line-edits.ts';
import {
  SNAPSHOT_SCHEMA,
  type Snapshot,
  type SnapshotFile,
  type SnapshotRepository,
} from '#/core/snapshots/snapshot.ts';
import { createStep, type SeedStep } from './seed-data.ts';

export const RETRY_QUEUE = 'snapshot:billing:retry-queue';
export const CREDIT_NOTE_TAX = 'snapshot:billing:credit-note-tax';

/** The repository is invented, so its ids are repeated prefixes and no hash is ever compared. */
const buildCommitId = (prefix: string): string => prefix.padEnd(40, prefix);
const PLACEHOLDER_HASH = '0'.repeat(64);
const ROOT_COMMIT = buildCommitId('1c09e4a');

/** Returns the entry that `snapshot save --since` would store. An empty `base` is a new file. */
function buildFile(path: string, base: string, text: string): SnapshotFile {
  const lines = splitLines(text);
  const change = describeChange(splitLines(base), lines);
  if (text === '')
    return { path, change: { status: 'deleted', ...change }, watch: { kind: 'absent' } };
  const passages = getHunkRanges(change.edits, lines.length).map(({ start, end }) => ({
    line: start + 1,
    count: end - start,
    checksum: 0,
    sha256: PLACEHOLDER_HASH,
  }));
  const status = base === '' ? 'added' : 'modified';
  return { path, text, change: { status, ...change }, watch: { kind: 'lines', passages } };
}

function buildRepository(branch: string, commit: string, committedAt: string): SnapshotRepository {
  return {
    root_commit: ROOT_COMMIT,
    branch,
    commit: buildCommitId(commit),
    committed_at: committedAt,
    uncommitted: false,
    base: { ref: 'main', commit: buildCommitId('b71d03e') },
  };
}

const RETRY_JOB = `import { queue } from '../queue.ts';
import { atStudioTime } from '../time.ts';
import type { Payment } from './payment.ts';

const RETRY_DAYS = [1, 3, 7];
const RETRY_HOUR = 10;

export async function scheduleRetries(payment: Payment): Promise<void> {
  for (const [index, days] of RETRY_DAYS.entries()) {
    await queue.add('retry-payment', {
      runAt: atStudioTime(payment.studio, { days, hour: RETRY_HOUR }),
      idempotencyKey: \`\${payment.invoice}:\${index + 1}\`,
    });
  }
}
`;

const WEBHOOK = `import { markFailed, type Payment } from './payment.ts';

export async function onPaymentFailed(payment: Payment): Promise<void> {
  await markFailed(payment);
}
`;

const RETRY_FILES = [
  buildFile('cron/retry-payments.cron', '0 6 * * * billing retry-failed --all\n', ''),
  buildFile(
    'src/payments/webhook.ts',
    WEBHOOK,
    WEBHOOK.replace("';\n", "';\nimport { scheduleRetries } from './retry-job.ts';\n").replace(
      '(payment);\n',
      '(payment);\n  await scheduleRetries(payment);\n',
    ),
  ),
];

const CREDIT_NOTE = `import { round, shareOf, sum } from './money.ts';
import type { CreditNote, Invoice, Line } from './types.ts';

export function creditNoteFor(invoice: Invoice, lines: Line[]): CreditNote {
  const refundedNet = sum(lines.map((line) => line.net));
  return {
    invoice: invoice.number,
    lines,
    net: refundedNet,
    tax: sum(lines.map((line) => round(line.net * line.rate))),
  };
}
`;

const CREDIT_NOTE_TEST = `import { expect, test } from 'vitest';
import { creditNoteFor } from './credit-note.ts';
import { buildInvoice } from './testing.ts';

test('a full refund returns exactly the tax that was charged', () => {
  const invoice = buildInvoice({ nets: [333, 333, 333], rate: 0.19 });
  expect(creditNoteFor(invoice, invoice.lines).tax).toBe(invoice.tax);
});
`;

/** One snapshot that a later commit changed, and one that `sync` found unchanged. */
export const SNAPSHOTS: SeedStep[] = [
  createStep('18d 5h', 'build-agent', RETRY_QUEUE, ({ getTimeAfterDays }): Snapshot => ({
    schema: SNAPSHOT_SCHEMA,
    repository: buildRepository('retry-queue', '4f2a9c1', getTimeAfterDays(0)),
    files: [...RETRY_FILES, buildFile('src/payments/retry-job.ts', '', RETRY_JOB)],
  })),
  createStep('1d 2h', 'build-agent', RETRY_QUEUE, ({ getTimeAfterDays }): Snapshot => ({
    schema: SNAPSHOT_SCHEMA,
    repository: buildRepository('retry-queue', 'd83e5b7', getTimeAfterDays(0)),
    files: [
      ...RETRY_FILES,
      buildFile('src/payments/retry-job.ts', '', RETRY_JOB.replace('[1, 3, 7]', '[2, 5]')),
    ],
    commits: [
      {
        commit: buildCommitId('d83e5b7'),
        author: 'priya',
        subject: 'Retry twice, to stay under the card network limit',
        paths: ['src/payments/retry-job.ts'],
      },
    ],
  })),
  createStep('0d 4h', 'research-agent', CREDIT_NOTE_TAX, ({ getTimeAfterDays }): Snapshot => ({
    schema: SNAPSHOT_SCHEMA,
    repository: buildRepository('credit-note-tax', '9a41c6d', getTimeAfterDays(0)),
    files: [
      buildFile('src/ledger/credit-note.test.ts', '', CREDIT_NOTE_TEST),
      buildFile(
        'src/ledger/credit-note.ts',
        CREDIT_NOTE,
        CREDIT_NOTE.replace('round, ', '').replace(
          /tax: .*/,
          'tax: shareOf(invoice.tax, refundedNet, invoice.net),',
        ),
      ),
    ],
  })),
  createStep(
    '0d 2h',
    'build-agent',
    getCheckLogKey({ root_commit: ROOT_COMMIT, commit: ROOT_COMMIT }),
    ({ current, pin, getTimeAfterDays }) =>
      addChecks(
        parseCheckLog(current),
        [pin(CREDIT_NOTE_TAX)],
        buildCommitId('6286bf9'),
        new Date(getTimeAfterDays(0)),
      ),
  ),
];
