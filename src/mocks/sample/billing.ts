import { CREDIT_NOTE_TAX, RETRY_QUEUE, SNAPSHOTS } from './billing-snapshots.ts';
import { PLAN, RECONCILIATION, RETRIES, ROUNDING, SOURCES } from './billing-sources.ts';
import { createHandoffSteps, type SeedStep } from './seed-data.ts';

const { create, update, triage } = createHandoffSteps('billing');

/** A ledger migration, with changed evidence in three handoffs and a chain of two corrections. */
export const BILLING: SeedStep[] = [
  ...SOURCES,
  ...SNAPSHOTS,
  create('24d 3h', 'build-agent', 'backfill', {
    summary: 'Backfill 24 months of invoices into the ledger',
    reason:
      'The job copies invoices in batches of 500, keyed by invoice number, so it can be stopped and run again. A dry run on staging took 41 minutes.',
    next_step: 'Run `ledger backfill --months 24` in production, outside the 02:00 billing run.',
    review_owner: 'priya',
    status: 'ready_for_review',
    evidence: [PLAN],
  }),
  update('23d 6h', 'priya', 'backfill', { status: 'in_progress' }),
  update('21d 1h', 'build-agent', 'backfill', {
    status: 'closed',
    next_step:
      'Nothing remains. All 184,212 invoices are in the ledger, and a second run wrote no rows.',
  }),
  create('18d 4h', 'build-agent', 'retry-worker', {
    summary: 'Move failed-payment retries from cron to the job queue',
    reason: `
      The cron job retries every failed payment at 06:00 UTC, which is the middle of the night for a third of our studios and trips the processor's rate limit on the 2nd of each month.

      Each failure now schedules its own retries, **1, 3 and 7 days** later, at 10:00 studio time. The invoice and attempt number form the idempotency key.`,
    next_step:
      'Run beside cron in dry-run mode for a week, then compare the two lists of attempts.',
    review_owner: 'jonas',
    status: 'ready_for_review',
    evidence: [RETRY_QUEUE, RETRIES],
  }),
  update('17d 2h', 'jonas', 'retry-worker', { status: 'in_progress' }),
  create('11d 5h', 'research-agent', 'rounding-floats', {
    summary: '312 invoices differ by a cent or two: floating-point totals in the old service',
    reason:
      'The old service sums lines as floats and the ledger as integers. No JPY invoice differs, which fits an error in the decimals.',
    next_step:
      'Accept the ledger totals, and allow a tolerance of 2 cents in the nightly reconciliation.',
    review_owner: 'priya',
    status: 'ready_for_review',
    evidence: [RECONCILIATION],
  }),
  update('9d 6h', 'priya', 'rounding-floats', { status: 'closed' }),
  create('9d 4h', 'priya', 'rounding-per-line', {
    summary: 'The cent differences come from rounding tax per line, not from floats',
    reason:
      'I recomputed 20 of the 312 with exact decimals and the differences stayed. The ledger rounds tax on each line, where our rules say once per rate. A tolerance would have hidden a real fault.',
    next_step: 'Round tax once per rate in the ledger, and recompute **all** invoices.',
    review_owner: 'mira',
    status: 'corrected',
    corrects: 'rounding-floats',
    evidence: [RECONCILIATION, ROUNDING],
  }),
  create('8d 1h', 'docs-agent', 'finance-export', {
    summary: 'Monthly export for finance, from the ledger alone',
    reason:
      'One of the three conditions for leaving the shadow phase. The export has one row per document and tax rate, and its totals match the last three closed months.',
    next_step:
      '- [x] CSV in the columns that finance imports today\n- [x] Credit notes as negative rows\n- [ ] Have finance import one month into their test company',
    review_owner: 'priya',
    status: 'in_progress',
    evidence: [PLAN],
  }),
  create('7d 1h', 'priya', 'invoice-numbers', {
    summary: 'Keep invoice numbers gapless while both systems write',
    reason:
      'Our auditors ask about every missing number. A database sequence skips one whenever a transaction rolls back, so the ledger takes the number from a counter row for each studio, in the same transaction as the invoice.',
    next_step:
      'Load-test the counter with the largest studio, which issues 900 invoices in one billing run.',
    review_owner: 'jonas',
    status: 'in_progress',
    evidence: [PLAN],
  }),
  create('6d 3h', 'build-agent', 'switch-first-studios', {
    summary: 'Switch the 50 smallest studios to ledger reads',
    reason:
      'None of the 50 has a differing invoice, and the switch is one flag per studio that can be turned off again.',
    next_step: 'Enable `ledger_reads` for the cohort, and watch invoice page errors for 48 hours.',
    review_owner: 'mira',
    status: 'ready_for_review',
    evidence: [PLAN, RECONCILIATION],
  }),
  triage('5d 22h', 'mira', 'switch-first-studios', {
    kind: 'block',
    note: 'The plan asks for seven clean nights across all studios, and we have had none. This waits for the rounding fix.',
  }),
  create('4d 6h', 'docs-agent', 'grace-period-help', {
    summary: 'Help article: what happens when a payment fails',
    reason:
      'Support answers this about 30 times a week. The draft explains the four attempts, the 14-day grace period, and that existing bookings survive a suspension.',
    next_step: 'Publish together with the new reminder emails, and link it from the billing page.',
    review_owner: 'kenji',
    status: 'proposed',
    evidence: [RETRIES],
  }),
  create('2d 2h', 'docs-agent', 'dunning-emails', {
    summary: 'Reminder emails for failed payments are written and ready to switch on',
    reason: `
      Studios hear nothing today until they are suspended. There is now one email for each attempt in the retry policy.

      | Sent | Subject |
      | --- | --- |
      | Day 0 | We couldn't take your payment |
      | Day 1 | We tried your card again |
      | Day 3 | Please update your card |
      | Day 7 | Your account will be **suspended** in 7 days |

      The numbers of days are written into the text, because the template engine cannot read the policy.`,
    next_step:
      '1. Check the wording of the last email, which names the suspension date.\n2. Enable `dunning_emails` for all studios.',
    review_owner: 'mira',
    status: 'ready_for_review',
    evidence: [RETRIES],
  }),
  create('0d 3h', 'research-agent', 'rounding-credit-notes', {
    summary: 'Only credit notes round wrongly: recompute 312 documents, not 184,212',
    reason: `
      Per-line rounding is the cause, but only in one place. **All 312 differences are on invoices with a partial refund**; no plain invoice differs.

      \`creditNoteFor()\` recomputes tax line by line, where the rules say to copy it:

      \`\`\`diff
      - tax: sum(lines.map((line) => round(line.net * line.rate))),
      + tax: shareOf(invoice.tax, refundedNet, invoice.net),
      \`\`\`

      With that change, staging reconciles with no difference. I have not tested refunds that span two tax rates: the data has none.`,
    next_step:
      '1. Merge the fix, with a test for a refund across two rates.\n2. Recompute the 312 credit notes in the ledger. Leave issued invoices alone.\n3. Restart the count of seven clean nights.',
    review_owner: 'mira',
    status: 'corrected',
    corrects: 'rounding-per-line',
    evidence: [RECONCILIATION, ROUNDING, CREDIT_NOTE_TAX],
  }),
];
